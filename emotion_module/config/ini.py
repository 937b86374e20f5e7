"""Settings files in YARP's `.ini` style, and as people write them: `key value` or `key = value`."""

import os
import re
from collections.abc import Mapping, Sequence
from pathlib import Path

from emotion_module.config.settings import Settings, canonical_key
from emotion_module.core.files import read_text
from emotion_module.errors import UserError, naming

INI_VERSION = "1"
_IGNORED = re.compile(r"($|#|//|;|\[[^\]]*\]$)")
_INCLUDE = re.compile(r"\[\s*include\b(?P<words>[^\]]*)\]\s*((#|//|;).*)?", re.IGNORECASE)
_VARIABLE = re.compile(r"\$(?:[{(](?P<enclosed>\w+)[})]|(?P<bare>\w+))")
_LINE = re.compile(
    r"""(?:--)?(?P<key>[^\s=:]+) \s* [=:]? \s*
    (?: "(?P<double>[^"]*)" | '(?P<single>[^']*)' | (?P<bare>.*?) )
    (?: (?:\s+|(?<=\s)) (?:\#|//|;) .* )?""",
    re.VERBOSE,
)


def read_ini(path: Path, including: Sequence[Path] = ()) -> dict[str, str]:
    """The file's values by key, each checked. A key alone means true.

    A line overrides what an earlier `[include FILE]` gave, and the other way round.
    """
    values: dict[str, str] = {}
    own: dict[str, str] = {}
    for number, raw in enumerate(read_text(path, max_bytes=2**20).splitlines(), 1):
        with naming(f"{path}, line {number}"):
            if include := _INCLUDE.fullmatch(line := raw.strip()):
                values |= _included(_expanded(include["words"], values), path, including)
                continue
            if _IGNORED.match(line):
                continue
            key, value = _split(line)
            if key.lower() == "version":
                if value != INI_VERSION:
                    raise UserError(f"format version {value}; this release reads {INI_VERSION}")
                continue
            key, value = canonical_key(key), _expanded(value, values)
            Settings().changed({key: value})
            if own.setdefault(key, value) != value:
                raise UserError(f"{key} is set twice, to different values")
            values[key] = value
    return values


def _included(words: str, path: Path, including: Sequence[Path]) -> dict[str, str]:
    """YARP allows a group's name before the file's. Groups mean nothing here."""
    names = [quoted or bare for quoted, bare in re.findall(r'"([^"]*)"|(\S+)', words)]
    if not names:
        raise UserError('expected [include "FILE"]')
    beside = path.parent / names[-1]
    other = beside if beside.exists() or not Path(names[-1]).exists() else Path(names[-1])
    if other.resolve() in (including := [*including, path.resolve()]):
        raise UserError(f"{other} includes itself")
    return read_ini(other, including)


def _expanded(text: str, earlier: Mapping[str, str]) -> str:
    """${NAME} is an environment variable or an earlier setting; so is $NAME, if there is one."""

    def value(match: re.Match[str]) -> str:
        name = match["enclosed"] or match["bare"]
        found = os.getenv(name, earlier.get(name))
        if found is None and match["enclosed"]:
            raise UserError(f"the environment variable {name} is not set")
        return match[0] if found is None else found

    return _VARIABLE.sub(value, text)


def _split(line: str) -> tuple[str, str]:
    match = _LINE.fullmatch(line)
    if not match:
        raise UserError("expected 'key value'")
    key, value = match["key"], match["double"] or match["single"] or match["bare"]
    if not value and not isinstance(Settings().value(key), bool):
        raise UserError(f"{key} needs a value")
    return key, value or "true"
