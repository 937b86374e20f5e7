"""People's names, as several hands type them."""

import unicodedata


def name_key(name: str) -> str:
    """The same for any letter case, spacing, and way of encoding an accent."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())


class Spellings:
    """Gives every name the spelling with which it was first seen."""

    def __init__(self) -> None:
        self._first: dict[str, str] = {}

    def __call__(self, name: str) -> str:
        return self._first.setdefault(name_key(name), name)
