"""Between Python's values and YARP's Bottles, images and envelopes."""

import ctypes
from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import zip_longest
from typing import Any

import numpy as np
import yarp

from emotion_module.core.arrays import Array
from emotion_module.robot.ports import Lasting, Message, Stamp, Vocab

MAX_ITEMS, MAX_DEPTH = 256, 8
_ESCAPES = str.maketrans({"\\": "\\\\", '"': '\\"', "\n": "\\n", "\r": "\\r", "\0": "\\0"})


def vocab_text(code: int) -> str:
    return code.to_bytes(4, "little", signed=True).rstrip(b"\0").decode("latin-1")


def fill_bottle(bottle: Any, message: Message, held: Sequence[str] = ()) -> list[str]:
    """Through YARP's own notation: one call, where one for each item costs four times as much.

    Given what the last call for this Bottle returned, it rewrites only the lists that differ.
    """
    texts = _texts(message)
    pairs = zip_longest(held, texts, fillvalue="")
    changes = [(index, old, new) for index, (old, new) in enumerate(pairs) if old != new]
    if held and all(old[:1] == new[:1] == "(" for _, old, new in changes):
        for index, _, text in changes:
            bottle.get(index).asList().fromString(text[1:-1])
        bottle.hasChanged()
    else:
        bottle.fromString(" ".join(texts))
    return texts


def _texts(message: Message) -> list[str]:
    return [_WRITERS.get(type(item), _number)(item) for item in message]


def _list(items: Message) -> str:
    return f"({' '.join(_texts(items))})"


def _lasting(items: Lasting) -> str:
    items.encoded = items.encoded or _list(items)
    return items.encoded


@lru_cache(maxsize=1024)
def _quoted(text: str) -> str:
    return '"' + text.translate(_ESCAPES).encode(errors="replace").decode() + '"'


def _number(item: float) -> str:
    return float.__repr__(item) if isinstance(item, float) else str(int(item))


_WRITERS: dict[type, Callable[[Any], str]] = {
    float: repr,
    list: _list,
    Lasting: _lasting,
    Vocab: "[{}]".format,
    str: _quoted,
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
    return _rows_at(int(image.getRawImage()), image.height(), image.getRowSize())


@lru_cache(maxsize=16)  # a port goes round a few images
def _rows_at(address: int, height: int, row_bytes: int) -> Array:
    memory = (ctypes.c_ubyte * (height * row_bytes)).from_address(address)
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
