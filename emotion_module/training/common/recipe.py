"""A YAML recipe: everything that decides what a training run makes."""

import dataclasses
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, get_origin

from emotion_module.core.files import read_yaml
from emotion_module.errors import UserError, unknown_name
from emotion_module.vision.crops import Region

RECIPE_VERSION = 1


@dataclass(frozen=True)
class Recipe:
    kind: str
    credit: str = ""  # whose data this is; copied into the model
    seed: int = 0
    stills: dict[str, float] = field(default_factory=dict)  # folder: its share of each batch
    masked: str = ""  # the one of `stills` whose people wear masks
    scenes: str = ""  # folders of images without faces, with commas between them
    clips: str = ""  # a labelled folder of videos
    base: str = "default"  # the model that a fine-tuning starts from
    face_region: list[float] = field(default_factory=list)
    motion_region: list[float] = field(default_factory=list)
    width: int = 16  # of the first layer of the follower
    steps: int = 1000
    batch: int = 128
    optimizer: str = "muon"
    learning_rate: float = 0.002
    weight_decay: float = 0.0
    l1: float = 0.0
    dropout: float = 0.0
    motion_follows_face: bool = True
    motion_steps: int = 400
    made_up_sequences: int = 1500
    smile_bias: float = 0.0
    cross_validate: bool = False

    @property
    def scene_folders(self) -> list[str]:
        return [name.strip() for name in self.scenes.split(",") if name.strip()]


@dataclass(frozen=True)
class Job:
    """A recipe, and where this run of it reads and writes."""

    recipe: Recipe
    data: Path
    work: Path  # checkpoints
    output: Path

    @property
    def cache(self) -> Path:
        return self.work.parent / "cache"

    def region(self, key: str) -> Region:
        numbers = getattr(self.recipe, key)
        if len(numbers) != len(Region._fields) or min(numbers[:3]) <= 0:
            raise UserError(f"the recipe's '{key}' must be [{', '.join(Region._fields)}]")
        return Region(int(numbers[0]), int(numbers[1]), *numbers[2:])

    def describe(self, **metadata: Any) -> dict[str, Any]:
        """The metadata of the model that this job makes."""
        recipe = dataclasses.asdict(self.recipe)
        return {"training_data": recipe.pop("credit"), "recipe": recipe, **metadata}


def read_recipe(path: Path) -> Recipe:
    types: dict[str, Any] = {f.name: f.type for f in dataclasses.fields(Recipe)}
    values = {}
    try:
        for key, value in read_yaml(path, RECIPE_VERSION).items():
            if key not in types:
                raise unknown_name("recipe key", key, types)
            values[key] = _convert(key, value, get_origin(types[key]) or types[key])
        if "kind" not in values:
            raise UserError("a recipe needs a 'kind'")
    except UserError as error:
        raise UserError(str(error) if str(path) in str(error) else f"{path}: {error}") from None
    return Recipe(**values)


def _convert(key: str, value: Any, kind: type) -> Any:
    try:
        if kind is bool:
            return {True: True, False: False}[value]
        if kind is dict:
            return {str(name): float(number) for name, number in value.items()}
        if kind is list:
            return [number if isinstance(number, int) else float(number) for number in value]
        converted = kind(str(value).strip())  # YAML reads 1e-3 as text
    except (AttributeError, KeyError, TypeError, ValueError):
        raise UserError(f"'{key}' cannot be {value!r}; it takes a {kind.__name__}") from None
    if kind is not str and not (key in ("steps", "batch")) <= converted < float("inf"):
        raise UserError(f"'{key}' cannot be {value!r}; it is too small or not finite")
    return converted
