"""Settings files in YARP's `.ini` style, and as people write them: `key value` or `key = value`."""

import re
from pathlib import Path

from emotion_module.config.settings import Settings, canonical_key
from emotion_module.core.files import read_text
from emotion_module.errors import UserError, naming

INI_VERSION = "1"
_IGNORED = re.compile(r"($|#|//|;|\[[^\]]*\]$)")
_LINE = re.compile(
    r"""(?:--)?(?P<key>[^\s=:]+) \s* [=:]? \s*
    (?: "(?P<double>[^"]*)" | '(?P<single>[^']*)' | (?P<bare>.*?) )
    (?: (?:\s+|(?<=\s)) (?:\#|//|;) .* )?""",
    re.VERBOSE,
)


def read_ini(path: Path) -> dict[str, str]:
    """The file's values by key, each checked. A key alone means true."""
    values: dict[str, str] = {}
    for number, raw in enumerate(read_text(path, max_bytes=2**20).splitlines(), 1):
        line = raw.strip()
        if _IGNORED.match(line):
            continue
        with naming(f"{path}, line {number}"):
            key, value = _split(line)
            if key.lower() == "version":
                if value != INI_VERSION:
                    raise UserError(f"format version {value}; this release reads {INI_VERSION}")
                continue
            key = canonical_key(key)
            Settings().changed({key: value})
            if values.setdefault(key, value) != value:
                raise UserError(f"{key} is set twice, to different values")
    return values


def _split(line: str) -> tuple[str, str]:
    match = _LINE.fullmatch(line)
    if not match:
        raise UserError("expected 'key value'")
    key, value = match["key"], match["double"] or match["single"] or match["bare"]
    if not value and not isinstance(Settings().value(key), bool):
        raise UserError(f"{key} needs a value")
    return key, value or "true"
