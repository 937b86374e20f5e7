"""Every setting. The `.ini` file, the flags, `get` and `set` all derive from this dataclass."""

import dataclasses
import math
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Self

from emotion_module.errors import UserError, unknown_name
from emotion_module.labels import ACTION_UNITS

TRUE_WORDS, FALSE_WORDS = ("true", "on", "yes", "1"), ("false", "off", "no", "0")
MAX_TEXT = 1000
NO_PORT = "none"
WORD = r"[\w.+-]+"
PORT = r"(/[\w.:+{}-]+)+"
CARRIERS = ("fast_tcp", "tcp", "udp", "mcast", "mjpeg", "shmem", "unix_stream")
GAIN_KEYS = {f"gain_{unit.lower()}": unit for unit in ACTION_UNITS}


@dataclass(frozen=True)
class Rule:
    help: str
    limits: tuple[float, float] = (-math.inf, math.inf)
    choices: tuple[str, ...] = ()
    pattern: tuple[str, str] = (".+", "some text")  # a regular expression, and it in words
    module_only: bool = False
    at_launch: bool = False  # `set` cannot change it


def _setting(default: Any, help: str, **rule: Any) -> Any:
    return field(default=default, metadata={"rule": Rule(help, **rule)})


def _module(default: Any, help: str, **rule: Any) -> Any:
    return _setting(default, help, module_only=True, **rule)


_PORT_OR_NONE = (f"{PORT}|{NO_PORT}", f"a port name, starting with /, or '{NO_PORT}'")
GAIN_RULE = Rule("facs: a unit's input gain; 0 switches it off", (0, 4))


@dataclass(frozen=True)
class Settings:
    recognizer: str = _setting(
        "cccnn", "which recogniser reads faces", choices=("cccnn", "facs", "both")
    )
    model: str = _setting("default", "cccnn: default, paper or an ONNX file")
    mapping: str = _setting("paper", "recognition to expression: paper, mirror or a YAML file")
    baseline: bool = _setting(True, "compare each face with that person's own rest")
    confidence: float = _setting(0.55, "probability needed to leave neutral", limits=(0.34, 0.99))
    linger: float = _setting(1.2, "seconds to wait for a person out of sight", limits=(0, 3))
    min_face: int = _setting(28, "smallest face, in pixels at 320x240", limits=(16, 200))
    max_faces: int = _setting(16, "most faces followed at once", limits=(1, 64))
    units: str = _setting("action_units", "facs: the YAML file of weights and prototypes")
    time_scale: float = _setting(
        20.0, "facs: how many times faster than the paper the layers react", limits=(0.1, 200)
    )
    gains: Mapping[str, float] = field(default_factory=dict)

    name: str = _module(
        "/emotionModule",
        "prefix of the module's ports",
        pattern=(r"/?[\w.:+-]+(/[\w.:+-]+)*", "a port name"),
        at_launch=True,
    )
    robot: str = _module("icub", "fills {robot} in port names", pattern=(WORD, "one word"))
    eye: str = _module("left", "fills {eye}, and is named on gaze:o", choices=("left", "right"))
    camera: str = _module("/{robot}/cam/{eye}", "camera to keep connected", pattern=_PORT_OR_NONE)
    face: str = _module(
        "/{robot}/face/emotions/in", "emotionInterface to keep connected", pattern=_PORT_OR_NONE
    )
    carrier: str = _module(
        "fast_tcp",
        "of the camera connection",
        pattern=(f"({'|'.join(CARRIERS)})(\\+{WORD})?", f"one of {', '.join(CARRIERS)}"),
    )
    autostart: bool = _module(True, "process frames from launch", at_launch=True)
    eyelids: bool = _module(False, "send 'set all', which also moves the eyelids")
    camera_timeout: float = _module(1.5, "seconds without a frame before neutral", limits=(0.2, 60))
    folder: str = _module(NO_PORT, "another folder whose files 'set' may name", at_launch=True)

    def changed(self, values: Mapping[str, Any]) -> Self:
        """A copy with these values, which may be text. Raises UserError for a bad one."""
        fields: dict[str, Any] = {}
        gains = dict(self.gains)
        for typed, value in values.items():
            key = canonical_key(typed)
            if key in GAIN_KEYS:
                gains[GAIN_KEYS[key]] = _parse(key, value, float, GAIN_RULE)
            else:
                fields[key] = _parse(key, value, type(getattr(Settings, key)), RULES[key])
        settings = dataclasses.replace(self, gains=gains, **fields)
        for key in ("camera", "face"):
            if "{" in (port := settings.peer(key) or "") or "}" in port:
                raise UserError(f"{key} may hold {{robot}} and {{eye}}, but no other braces")
        return settings

    def value(self, typed: str) -> Any:
        key = canonical_key(typed)
        return self.gains.get(GAIN_KEYS[key], 1.0) if key in GAIN_KEYS else getattr(self, key)

    def port(self, suffix: str) -> str:
        return f"/{self.name.lstrip('/')}/{suffix}"

    def peer(self, key: str) -> str | None:
        """The `camera` or `face` port with its blanks filled, or None if there is none."""
        port = getattr(self, key).replace("{robot}", self.robot).replace("{eye}", self.eye)
        return None if port == NO_PORT else port


RULES: dict[str, Rule] = {
    f.name: f.metadata["rule"] for f in dataclasses.fields(Settings) if f.metadata
}


def canonical_key(typed: str) -> str:
    key = typed.strip().lower().replace("-", "_")
    if key not in RULES and key not in GAIN_KEYS:
        if key.startswith("gain"):
            raise UserError(
                f"unknown setting {typed[:60]!r}; gain_ takes one of {' '.join(ACTION_UNITS)}"
            )
        raise unknown_name("setting", typed, [*RULES, *GAIN_KEYS])
    return key


def _parse(key: str, value: Any, kind: type, rule: Rule) -> Any:
    text = "" if isinstance(value, list | None) else str(value).strip()
    if len(text) > MAX_TEXT:
        raise UserError(f"{key} is longer than {MAX_TEXT} characters")
    if kind is bool:
        if text.lower() in TRUE_WORDS + FALSE_WORDS:
            return text.lower() in TRUE_WORDS
        wanted = "true or false"
    elif kind is str:
        if rule.choices and text.lower() not in rule.choices:
            raise unknown_name(key, text, rule.choices)
        if text.isprintable() and re.fullmatch(rule.pattern[0], text):
            return text.lower() if rule.choices else text
        wanted = rule.pattern[1]
    else:
        low, high = rule.limits
        try:
            if low <= (number := float(text)) <= high and kind(number) == number:
                return kind(number)
        except ValueError:
            pass
        wanted = f"a {'whole ' * (kind is int)}number from {low:g} to {high:g}"
    raise UserError(f"{key} must be {wanted}, not {str(value)[:60]!r}")
