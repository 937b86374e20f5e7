"""Where the shipped models and configuration are, in a clone and in an installed package."""

from pathlib import Path

from emotion_module.errors import UserError

_PACKAGE = Path(__file__).resolve().parents[1]
_ROOT = _PACKAGE if (_PACKAGE / "models").is_dir() else _PACKAGE.parent
MODELS = _ROOT / "models"
APP = _ROOT / "app"
CONF = APP / "conf"


def find_yaml(name: str, what: str) -> Path:
    """A shipped configuration file by its name, with or without `.yaml`, or the file named."""
    for path in (Path(name).expanduser(), CONF / name, CONF / f"{name}.yaml"):
        if path.is_file():
            return path
    raise UserError(f"{what} '{name}' is neither a file nor the name of one in {CONF}")
