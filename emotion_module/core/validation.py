"""Typed values from users' text. Pydantic checks them; this file words its complaints."""

from collections.abc import Iterable, Mapping
from typing import Any, Literal, get_args, get_origin

from pydantic import BaseModel, ConfigDict, ValidationError
from pydantic.fields import FieldInfo

from emotion_module.errors import UserError, unknown_name

LIMIT_WORDS = {"gt": "above", "ge": "from", "lt": "and below", "le": "to"}


class Checked(BaseModel):
    """Frozen, and checked as it is made: keys may be in any case, and a bad one raises UserError.

    A field's `title`, if it has one, says in words what it takes.
    """

    model_config = ConfigDict(
        frozen=True, extra="forbid", allow_inf_nan=False, coerce_numbers_to_str=True
    )

    def __init__(self, /, **values: Any) -> None:
        fields = type(self).model_fields
        try:
            super().__init__(**spelled_as(fields, values, "key"))
        except ValidationError as error:
            raise UserError(_complaint(error.errors()[0], fields)) from None


def spelled_as(valid: Iterable[str], values: Mapping[Any, Any], kind: str) -> dict[str, Any]:
    """With each key spelled as in `valid`. Raises UserError for one that is not there."""
    spelling = {name.lower(): name for name in valid}
    for key in values:
        if str(key).lower() not in spelling:
            raise unknown_name(kind, key, spelling.values())
    return {spelling[str(key).lower()]: value for key, value in values.items()}


def choices(field: FieldInfo) -> tuple[str, ...]:
    return get_args(field.annotation) if get_origin(field.annotation) is Literal else ()


def expected(field: FieldInfo) -> str | None:
    """What a field of one value takes, in words."""
    if field.title or choices(field):
        return field.title or " or ".join(choices(field))
    limits = [
        f"{word} {getattr(limit, name):g}"
        for name, word in LIMIT_WORDS.items()
        for limit in field.metadata
        if hasattr(limit, name)
    ]
    nouns: dict[Any, str] = {
        bool: "true or false",
        str: "some text",
        int: "a whole number",
        float: "a number",
    }
    return " ".join((nouns[field.annotation], *limits)) if field.annotation in nouns else None


def _complaint(problem: Mapping[str, Any], fields: Mapping[str, FieldInfo]) -> str:
    place = ": ".join(map(str, problem["loc"]))
    if cause := problem.get("ctx", {}).get("error"):
        return f"{place}: {cause}" if place else str(cause)
    if problem["type"] == "missing":
        return f"'{place}' is missing"
    field, given = fields.get(place), problem["input"]
    if field and choices(field):
        return str(unknown_name(place, given, choices(field)))
    # A list from YAML may repeat itself by reference, until it is too large to print.
    shown = f"a {type(given).__name__}" if isinstance(given, list | dict) else repr(str(given)[:60])
    if wanted := field and expected(field):
        return f"{place} must be {wanted}, not {shown}"
    return f"{place}: {problem['msg'].lower()}, not {shown}"
