"""Between Python's values and YARP's Bottles, images and envelopes."""

import ctypes
from collections.abc import Callable
from typing import Any

import numpy as np
import yarp

from emotion_module.core.arrays import Array
from emotion_module.robot.ports import Lasting, Message, Stamp, Vocab

MAX_ITEMS, MAX_DEPTH = 256, 8
_ESCAPES = str.maketrans({"\\": "\\\\", '"': '\\"', "\n": "\\n", "\r": "\\r", "\0": "\\0"})


def vocab_text(code: int) -> str:
    return code.to_bytes(4, "little", signed=True).rstrip(b"\0").decode("latin-1")


def fill_bottle(bottle: Any, message: Message) -> None:
    """Through YARP's own notation: one call, where one for each item costs four times as much."""
    bottle.fromString(_notation(message).encode(errors="replace").decode())


def _notation(message: Message) -> str:
    return " ".join([_WRITERS.get(type(item), _number)(item) for item in message])


def _lasting(items: Lasting) -> str:
    items.encoded = items.encoded or f"({_notation(items)})"
    return items.encoded


def _number(item: float) -> str:
    return float.__repr__(item) if isinstance(item, float) else str(int(item))


_WRITERS: dict[type, Callable[[Any], str]] = {
    float: repr,
    list: lambda items: f"({_notation(items)})",
    Lasting: _lasting,
    Vocab: "[{}]".format,
    str: lambda text: f'"{text if text.isidentifier() else text.translate(_ESCAPES)}"',
}


def to_bottle(message: Message) -> Any:
    bottle = yarp.Bottle()
    fill_bottle(bottle, message)
    return bottle


def from_bottle(bottle: Any, depth: int = 0) -> Message:
    """Stops at MAX_ITEMS and MAX_DEPTH, which are beyond any message of ours."""
    count = min(bottle.size(), MAX_ITEMS) if depth < MAX_DEPTH else 0
    return [_from_value(bottle.get(index), depth) for index in range(count)]


def _from_value(value: Any, depth: int) -> Any:
    if value.isString():
        return value.asString()
    if value.isFloat64() or value.isFloat32():
        return value.asFloat64()
    if value.isList():
        return from_bottle(value.asList(), depth + 1)
    if value.isVocab32():
        code = value.asVocab32()
        return value.asBool() if code in (0, ord("1")) else Vocab(vocab_text(code))
    if value.isBlob() or value.isDict():
        return None
    return value.asInt64()


def rows_of(image: Any) -> Array:
    """A view of a non-empty YARP image's bytes, with each row's padding."""
    height, row_bytes = image.height(), image.getRowSize()
    memory = (ctypes.c_ubyte * (height * row_bytes)).from_address(int(image.getRawImage()))
    return np.frombuffer(memory, np.uint8).reshape(height, row_bytes)


def sender_of(connection: Any) -> str:
    contact = connection.getRemoteContact()
    return contact.getName()


def envelope_of(port: Any) -> Stamp | None:
    stamp = yarp.Stamp()
    has_one = port.getEnvelope(stamp) and stamp.isValid()
    return Stamp(stamp.getCount(), stamp.getTime()) if has_one else None


def set_envelope(port: Any, stamp: Stamp | None) -> None:
    port.setEnvelope(yarp.Stamp(*stamp) if stamp else yarp.Stamp())
