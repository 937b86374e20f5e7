"""Records as `(key value)` lists, the usual shape of a Bottle."""

from typing import Any

from emotion_module.robot.ports import Message

NULL = "none"  # a Bottle has no null


def to_pairs(value: Any) -> Any:
    if isinstance(value, dict):
        return [[key, to_pairs(item)] for key, item in value.items()]
    if isinstance(value, list):
        return [to_pairs(item) for item in value]
    return NULL if value is None else value


def attended_face(message: Message) -> dict[str, Any] | None:
    """From an `emotion:o` message: the attended face's pairs, if there is one."""
    record = dict(message)
    return next((f for f in map(dict, record["faces"]) if f["id"] == record["attended"]), None)
