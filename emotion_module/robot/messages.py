"""Records as `(key value)` lists, the usual shape of a Bottle."""

from typing import Any

from emotion_module.robot.ports import Message

NULL = "none"  # a Bottle has no null


class Exact(float):
    """A number that may not be rounded to make it print well."""


def as_typed(setting: Any) -> Any:
    """A setting's value, as `get` gives it."""
    if isinstance(setting, bool):
        return str(setting).lower()
    return Exact(setting) if isinstance(setting, float) else setting


def for_people(value: Any) -> Any:
    """YARP prints 8.45 as 8.44999999999999928946; only binary fractions come out short.

    So a measurement is rounded to one, and an exact number that is none becomes text.
    """
    if isinstance(value, list):
        return [for_people(item) for item in value]
    if not isinstance(value, float):
        return value
    steps = 64 if abs(value) < 1 else 4
    rounded = round(value * steps) / steps
    return repr(float(value)) if isinstance(value, Exact) and rounded != value else rounded


def to_pairs(value: Any) -> Any:
    if isinstance(value, dict):
        return [[key, to_pairs(item)] for key, item in value.items()]
    if type(value) is list:  # and not a Lasting, which is in pairs already
        return [to_pairs(item) for item in value]
    return NULL if value is None else value


def attended_face(message: Message) -> dict[str, Any] | None:
    """From an `emotion:o` message: the attended face's pairs, if there is one."""
    record = dict(message)
    return next((f for f in map(dict, record["faces"]) if f["id"] == record["attended"]), None)
