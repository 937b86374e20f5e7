"""Reading users' text files, and writing files so that a failure never damages an old one."""

import hashlib
import os
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TextIO

import yaml

from emotion_module.errors import UserError

LONGEST_LINE = 100_000


class _NoRepeatsLoader(yaml.SafeLoader):
    """PyYAML would silently keep the last of two equal keys."""

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Any, Any]:
        keys = [key.value.lower() for key, _ in node.value if isinstance(key.value, str)]
        if twice := [key for key, count in Counter(keys).items() if count > 1]:
            raise yaml.YAMLError(f"'{twice[0]}' is given twice")
        return super().construct_mapping(node, deep)


@contextmanager
def _reading(path: Path) -> Iterator[TextIO]:
    try:
        with path.open(encoding="utf-8-sig") as file:
            yield file
    except UnicodeDecodeError:
        raise UserError(f"{path} is not UTF-8 text; save it as UTF-8") from None
    except OSError as error:
        raise UserError(f"cannot read {path}: {error.strerror}") from None


def read_text(path: Path, max_bytes: int) -> str:
    with _reading(path) as file:
        if len(text := file.read(max_bytes + 1)) > max_bytes:
            raise UserError(f"{path} is larger than the limit of {max_bytes // 2**20} MB")
        return text


@contextmanager
def open_lines(path: Path, longest: int = LONGEST_LINE) -> Iterator[Iterator[str]]:
    """For a file of any length."""

    def lines() -> Iterator[str]:
        while line := file.readline(longest + 1):
            if len(line) > longest:
                raise UserError(f"{path} has a line of more than {longest:,} characters")
            yield line

    with _reading(path) as file:
        yield lines()


def read_yaml(path: Path, version: int) -> dict[str, Any]:
    """A YAML mapping with lower-case keys, less its `version`, which may be left out."""
    try:
        content = yaml.load(read_text(path, max_bytes=2**20), _NoRepeatsLoader)
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else "?"
        raise UserError(f"{path} is not valid YAML: line {line}: {error.problem}") from None
    except UserError:
        raise
    except (yaml.YAMLError, ValueError, LookupError, AttributeError) as error:  # a date, say
        raise UserError(f"{path} is not valid YAML: {' '.join(str(error).split())}") from None
    except RecursionError:
        raise UserError(f"{path} is nested too deeply") from None
    if not isinstance(content, dict):
        raise UserError(f"{path} must hold 'key: value' lines")
    mapping = {str(key).strip().lower(): value for key, value in content.items()}
    found = mapping.pop("version", version)
    if isinstance(found, list | dict):
        raise UserError(f"{path} has a list where its format version belongs")
    if str(found) != str(version):
        raise UserError(f"{path} has format version {found}; this release reads {version}")
    return mapping


def sha256_of(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def as_file_name(words: Iterable[str]) -> str:
    """What every file system takes of users' words. It cannot lead out of a folder."""
    parts = (re.sub(r"[^\w-]+", "-", word).strip("-")[:24] for word in words)
    return "_".join(filter(None, parts))


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A path to write to, which takes the place of `path` only once the block succeeds."""
    if path.exists() and not path.is_file():
        yield path  # a pipe or a device cannot be replaced, and a folder fails when opened
        return
    target = path.resolve()
    target.parent.mkdir(parents=True, exist_ok=True)
    partial = target.with_name(f".{target.stem}.{os.getpid()}.partial{path.suffix}")
    try:
        yield partial
        partial.replace(target)
    except OSError as error:
        if error.filename in (None, str(partial)):
            error.filename = str(path)
        raise
    finally:
        partial.unlink(missing_ok=True)
