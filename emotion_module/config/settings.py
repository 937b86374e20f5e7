"""Every setting. The `.ini` file, the flags, `get` and `set` all derive from this class."""

import enum
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import Field, model_validator

from emotion_module.core.validation import Checked, choices
from emotion_module.errors import UserError, naming, unknown_name
from emotion_module.labels import ACTION_UNITS

MAX_TEXT = 1000
NONE = "none"
WORD = r"[\w.+-]+"
PORT = r"(/[\w.:+{}-]+)+"
CARRIERS = ("fast_tcp", "tcp", "udp", "mcast", "mjpeg", "shmem", "unix_stream")
GAIN_KEYS = {f"gain_{unit.lower()}": unit for unit in ACTION_UNITS}


class Scope(enum.Enum):
    MODULE = "only the module has it"
    LAUNCH = "only the module has it, and `set` cannot change it"


def _number(default: float, low: float, high: float, help: str) -> Any:
    return Field(default, ge=low, le=high, description=help)


def _text(default: str, help: str, pattern: str = r"\P{C}+", wanted: str = "some text") -> Any:
    return Field(default, description=help, pattern=f"^({pattern})$", title=wanted)


def _port(default: str, help: str) -> Any:
    return _text(default, help, f"{PORT}|{NONE}", f"a port name, starting with /, or '{NONE}'")


class _Gain(Checked):
    gain: float = Field(ge=0, le=4)


def _gain(key: str, value: Any) -> float:
    with naming(GAIN_KEYS[key]):
        return _Gain(gain=value).gain


class Settings(Checked):
    recognizer: Literal["cccnn", "facs", "both"] = Field(
        "cccnn", description="which recogniser reads faces"
    )
    model: str = _text("default", "cccnn: default, photographs, paper or an ONNX file")
    mapping: str = _text("paper", "recognition to expression: paper, mirror, gentle or a YAML file")
    baseline: bool = Field(True, description="compare each face with that person's own rest")
    confidence: float = _number(0.55, 0.34, 0.99, "probability needed to leave neutral")
    linger: float = _number(1.2, 0, 3, "seconds to wait for a person out of sight")
    attention: Literal["nearest", "first", "turns"] = Field(
        "nearest", description="whom the robot answers, of several people"
    )
    memory: float = _number(10.0, 0, 3600, "seconds for which an unseen person keeps id and rest")
    response: Literal["live", "still", "delayed", "yoked"] = Field(
        "live", description="a study's condition: how the robot's face answers"
    )
    delay: float = _number(3.0, 0, 60, "delayed: seconds by which the answer is late")
    yoke: str = _text(NONE, "yoked: the session whose robot is replayed")
    detector: Literal["both", "viola-jones", "learned"] = Field(
        "both", description="what proposes new faces"
    )
    min_face: int = _number(28, 16, 200, "smallest face, in pixels at 320x240")
    max_faces: int = _number(16, 1, 64, "most faces followed at once")
    reuse: float = _number(0.1, 0, 0.2, "seconds for which an unchanged face is not read again")
    units: str = _text("action_units", "facs: the YAML file of weights and prototypes")
    time_scale: float = _number(
        20.0, 0.1, 200, "facs: how many times faster than the paper the layers react"
    )
    gains: dict[str, float] = Field(default_factory=dict)  # by unit; given as gain_AU12

    name: Annotated[str, Scope.LAUNCH] = _text(
        "/emotionModule", "prefix of the module's ports", r"/?[\w.:+-]+(/[\w.:+-]+)*", "a port name"
    )
    robot: Annotated[str, Scope.MODULE] = _text(
        "icub", "fills {robot} in port names", WORD, "one word"
    )
    eye: Annotated[Literal["left", "right"], Scope.MODULE] = Field(
        "left", description="fills {eye}, and is named on gaze:o"
    )
    face_type: Annotated[Literal["icub", "ergocub"], Scope.MODULE] = Field(
        "icub", description="whose face it is, and whose usual ports the defaults mean"
    )
    camera: Annotated[str, Scope.MODULE] = _port("/{robot}/cam/{eye}", "camera to keep connected")
    face: Annotated[str, Scope.MODULE] = _port(
        "/{robot}/face/emotions/in", "face to keep connected"
    )
    carrier: Annotated[str, Scope.MODULE] = _text(
        "fast_tcp",
        "of the camera connection",
        f"({'|'.join(CARRIERS)})(\\+{WORD})?",
        f"one of {', '.join(CARRIERS)}",
    )
    autostart: Annotated[bool, Scope.LAUNCH] = Field(True, description="process frames from launch")
    eyelids: Annotated[bool, Scope.MODULE] = Field(
        False, description="also move a classic head's eyelids, and keep any other's open"
    )
    camera_timeout: Annotated[float, Scope.MODULE] = _number(
        1.5, 0.2, 60, "seconds without a frame before neutral"
    )
    folder: Annotated[str, Scope.LAUNCH] = _text(NONE, "another folder whose files 'set' may name")
    log_folder: Annotated[str, Scope.LAUNCH] = _text(NONE, "where sessions are written")

    def __init__(self, /, **values: Any) -> None:
        """Any value may be text, and a name may be in any case."""
        given = {f"gain_{unit}": gain for unit, gain in values.pop("gains", {}).items()} | values
        texts = {canonical_key(key): _as_text(key, value) for key, value in given.items()}
        gains = {GAIN_KEYS[key]: _gain(key, texts[key]) for key in texts if key in GAIN_KEYS}
        fields = {
            key: text.lower().replace("_", "-") if choices(FIELDS[key]) else text
            for key, text in texts.items()
            if key in FIELDS
        }
        super().__init__(gains=gains, **fields)

    @model_validator(mode="after")
    def _check_blanks(self) -> Self:
        for key in ("camera", "face"):
            if "{" in (port := self.filled(getattr(self, key)) or "") or "}" in port:
                raise UserError(f"{key} may hold {{robot}} and {{eye}}, but no other braces")
        return self

    def changed(self, values: Mapping[str, Any]) -> Self:
        """A copy with these values. Raises UserError for a bad one."""
        return type(self)(**dict(self) | {canonical_key(k): v for k, v in values.items()})

    def value(self, typed: str) -> Any:
        key = canonical_key(typed)
        return self.gains.get(GAIN_KEYS[key], 1.0) if key in GAIN_KEYS else getattr(self, key)

    def values(self) -> dict[str, Any]:
        """Every setting, and the gains that were given, by the names that users type."""
        gains = {f"gain_{unit}": gain for unit, gain in self.gains.items()}
        return {key: getattr(self, key) for key in FIELDS} | gains

    def path(self, key: str) -> Path | None:
        """The folder that `folder` or `log_folder` names, if it names one."""
        name = getattr(self, key)
        return None if name == NONE else Path(name).expanduser().resolve()

    @property
    def prefix(self) -> str:
        return f"/{self.name.lstrip('/')}"

    def port(self, suffix: str) -> str:
        return f"{self.prefix}/{suffix}"

    def filled(self, port: str) -> str | None:
        """A `camera` or `face` port with its blanks filled, or None if it is none."""
        port = port.replace("{robot}", self.robot).replace("{eye}", self.eye)
        return None if port == NONE else port


FIELDS = {key: field for key, field in Settings.model_fields.items() if key != "gains"}
MODULE_KEYS = {key for key, field in FIELDS.items() if any(s in field.metadata for s in Scope)}
LAUNCH_KEYS = {key for key, field in FIELDS.items() if Scope.LAUNCH in field.metadata}


def canonical_key(typed: str) -> str:
    key = typed.strip().lower().replace("-", "_")
    if key not in FIELDS and key not in GAIN_KEYS:
        if key.startswith("gain"):
            raise UserError(
                f"unknown setting {typed[:60]!r}; gain_ takes one of {' '.join(ACTION_UNITS)}"
            )
        raise unknown_name("setting", typed, [*FIELDS, *GAIN_KEYS])
    return key


def _as_text(key: str, value: Any) -> Any:
    """A Bottle's 007 and Python's Path then mean what they would in the `.ini` file."""
    text = "" if isinstance(value, list | None) else str(value).strip()
    if len(text) > MAX_TEXT:
        raise UserError(f"{key} is longer than {MAX_TEXT} characters")
    return text
