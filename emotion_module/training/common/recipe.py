"""A YAML recipe: everything that decides what a training run makes."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

from pydantic import Field, NonNegativeFloat, NonNegativeInt, PositiveFloat, PositiveInt

from emotion_module.core.files import read_yaml
from emotion_module.core.validation import Checked
from emotion_module.errors import UserError, naming
from emotion_module.vision.crops import Region

RECIPE_VERSION = 1
# A stored recipe may have these, which no trainer reads any more.
RETIRED_KEYS = ("cross_validate", "motion_follows_face")
# Columns, rows, and the width and downward offset in face sizes.
Window = tuple[PositiveInt, PositiveInt, PositiveFloat, float]


class Recipe(Checked):
    kind: str
    credit: str = ""  # whose data this is; copied into the model
    seed: NonNegativeInt = 0
    stills: dict[str, PositiveFloat] = Field(default_factory=dict)  # folder: share of each batch
    masked: str = ""  # the one of `stills` whose people wear masks
    scenes: str = ""  # folders of images without faces, with commas between them
    clips: str = ""  # a labelled folder of videos
    held_out_people: list[str] = Field(default_factory=list)  # of `clips`
    talk_share: float = Field(0.08, gt=0, lt=1)  # of each batch of the refining stage
    start_from: str = ""  # a model whose face channel takes the place of the first stage
    base: str = "default"  # the model that a fine-tuning starts from
    face_region: Window | None = None
    motion_region: Window | None = None
    width: PositiveInt = 16  # of the follower's first layer
    steps: PositiveInt = 1000
    batch: PositiveInt = 128
    optimizer: Literal["muon", "adamw", "momentum"] = "muon"
    learning_rate: NonNegativeFloat = 0.002
    weight_decay: NonNegativeFloat = 0.0
    l1: NonNegativeFloat = 0.0
    dropout: float = Field(0.0, ge=0, lt=1)
    motion_steps: NonNegativeInt = 400
    made_up_sequences: PositiveInt = 1500
    refine_steps: NonNegativeInt = 0
    refine_rate: NonNegativeFloat = 0.001
    smile_bias: float = 0.0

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
        if numbers := getattr(self.recipe, key):
            return Region(*numbers)
        raise UserError(f"the recipe needs a '{key}': [{', '.join(Region._fields)}]")

    def describe(self, **metadata: Any) -> dict[str, Any]:
        """The metadata of the model that this job makes."""
        recipe = self.recipe.model_dump(mode="json")
        return {"training_data": recipe.pop("credit"), "recipe": recipe, **metadata}


def read_recipe(path: Path) -> Recipe:
    values = read_yaml(path, RECIPE_VERSION)
    with naming(path):
        return Recipe(**{key: value for key, value in values.items() if key not in RETIRED_KEYS})
