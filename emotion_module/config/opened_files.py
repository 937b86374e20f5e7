"""The files that settings name, each opened once for as long as its content stays the same."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from emotion_module.core.files import sha256_of


class _Opened(NamedTuple):
    content: Any
    size: int
    sha256: str


class OpenedFiles:
    """A network that is loaded again and again leaves memory behind."""

    def __init__(self, openers: Mapping[str, Callable[[Path], Any]]) -> None:
        self._openers = openers
        self._files: dict[str, _Opened] = {}

    def __getitem__(self, key: str) -> Any:
        return self._files[key].content

    @property
    def fingerprints(self) -> dict[str, str]:
        return {key: file.sha256 for key, file in self._files.items()}

    def open(self, paths: Mapping[str, Path]) -> None:
        """All of them, or after an error none."""
        self._files |= {key: self._opened(key, path) for key, path in paths.items()}

    def _opened(self, key: str, path: Path) -> _Opened:
        known, size = self._files.get(key), path.stat().st_size
        # Sizes first, and then the opener's own limit, so that a huge file is never read.
        if known and known.size == size and known.sha256 == sha256_of(path):
            return known
        return _Opened(self._openers[key](path), size, sha256_of(path))
