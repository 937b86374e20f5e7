"""The one way from a name to a file."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from emotion_module.core.files import sha256_of
from emotion_module.errors import UserError, unknown_name

_PACKAGE = Path(__file__).resolve().parents[1]
_ROOT = _PACKAGE if (_PACKAGE / "models").is_dir() else _PACKAGE.parent
MODELS = _ROOT / "models"
APP = _ROOT / "app"
CONF = APP / "conf"
SHIPPED_MODELS = ("default", "paper", "photographs")


class Kind(NamedTuple):
    suffix: str  # a name may leave it out
    shipped: Path
    offered: tuple[str, ...] = ()  # the shipped names to suggest, if not every file's


KINDS = {
    "model": Kind(".onnx", MODELS, SHIPPED_MODELS),
    "mapping": Kind(".yaml", CONF, ("paper", "mirror", "gentle")),
    "units": Kind(".yaml", CONF, ("action_units",)),
    "settings file": Kind(".ini", CONF),
    "recipe": Kind(".yaml", MODELS / "recipes"),
}
FILE_SETTINGS = ("model", "mapping", "units")
EARLIER_TABLES = {"9443737f92db29683b5791bcbaa93c1205313a7bc1977ab43700514c906e7fa2"}  # 0.1.0's


def shipped_model(name: str) -> Path:
    return MODELS / f"{name}.onnx"


def resolve(
    kind: str,
    name: str | Path,
    folders: Sequence[Path] = (),
    search: Callable[[str], str] | None = str,
) -> Path:
    """The first that exists of: what `search` makes of the name, `folders`, and the shipped file.

    By default the name is taken as a path. With no `search`, nothing outside `folders` and the
    shipped files can be reached, whatever the name.
    """
    suffix, shipped, offered = KINDS[kind]
    name = str(name)
    if kind == "model" and name in SHIPPED_MODELS:
        return shipped_model(name)

    def candidates() -> Iterator[Path]:
        for spelling in (name, name + suffix) if search else ():
            if search and (found := search(spelling)):
                yield Path(found).expanduser()
            yield from (folder / spelling for folder in folders)
        for folder in (*folders, shipped):
            for path in folder.glob(f"*{suffix}"):
                stays_inside = path.resolve().parent == folder.resolve()
                if stays_inside and name in (path.name, path.stem, str(path)):
                    yield path

    if found := next(filter(Path.is_file, candidates()), None):
        return CONF / f"{name}{suffix}" if _is_stale_copy(kind, name, found) else found
    if Path(name).stem == name:
        raise unknown_name(
            kind, name, offered or sorted(p.stem for p in shipped.glob(f"*{suffix}"))
        )
    where = "a file" if search else "in the module's configured folders"
    raise UserError(f"{kind} {name[:200]!r} is neither {where} nor a shipped one")


def _is_stale_copy(kind: str, name: str, path: Path) -> bool:
    """Importing the context copies the unit table, which would then hide each later, better one."""
    return (kind, name) == ("units", "action_units") and sha256_of(path) in EARLIER_TABLES


def as_setting(kind: str, name: str, path: Path) -> str:
    """The value that leads to `path` from here: `name` if it is a shipped file's, or the path."""
    is_shipped = path.resolve().parent == KINDS[kind].shipped and not Path(name).exists()
    return name if is_shipped and resolve(kind, name).samefile(path) else str(path)
