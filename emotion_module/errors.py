"""The one exception that is shown to users as a line, without a traceback."""

import difflib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager


class UserError(ValueError):
    """Bad input or a missing prerequisite. The message names the cause."""


@contextmanager
def naming(place: object) -> Iterator[None]:
    """Says where a UserError of the block comes from: a file, say."""
    try:
        yield
    except UserError as error:
        is_named = str(error).startswith((f"{place} ", f"{place},"))
        raise UserError(str(error) if is_named else f"{place}: {error}") from None


def unknown_name(kind: str, name: object, valid: Iterable[str]) -> UserError:
    """An error that suggests the nearest valid name or, with none near, lists them all."""
    choices = list(valid)
    typed = str(name)[:60]
    nearest = difflib.get_close_matches(typed.lower(), choices, n=1)
    advice = f"did you mean '{nearest[0]}'?" if nearest else f"choose from {', '.join(choices)}"
    return UserError(f"unknown {kind} {typed!r}; {advice}")
