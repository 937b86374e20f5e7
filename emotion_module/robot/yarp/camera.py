"""An image port that takes any pixel format, and survives what is not an image.

YARP's typed ports end the process on raw Bayer, and a FlexImage ends it on a Bottle. So a message
of a new size is first read as a Bottle, which is always safe, and checked to be an image; later
ones of that size go straight into a FlexImage.
"""

import ctypes
import logging
import threading
import time
from typing import Any

import numpy as np
import yarp

from emotion_module.robot.newest import NewestFrame
from emotion_module.robot.pixels import FORMATS, decode
from emotion_module.robot.ports import Frame
from emotion_module.robot.yarp.data import envelope_of, from_bottle, rows_of, sender_of, vocab_text
from emotion_module.robot.yarp.parting import hang_up, see_dropped

MAX_MESSAGE_BYTES = 400 * 2**20
UNKNOWN_SIZE = 2**63  # and above, which is what unix_stream reports

log = logging.getLogger(__name__)


class _Connection(threading.local):
    """YARP gives each its own thread."""

    sender: str | None = None

    def sender_of(self, connection: Any) -> str:
        if self.sender is None:
            # Never released, or Python would set the thread up anew for every frame.
            ctypes.pythonapi.PyGILState_Ensure()
            self.sender = sender_of(connection)
        return self.sender


class _Receiver(yarp.PortReader):
    def __init__(self, owner: "YarpImageInput") -> None:
        super().__init__()
        self._owner = owner

    def read(self, connection: Any) -> bool:
        try:
            self._owner.receive(connection)
        except Exception:  # one that reached YARP would abort the process
            log.exception("could not receive a frame")
        return True


class YarpImageInput(NewestFrame):
    def __init__(self) -> None:
        super().__init__()
        self.port = yarp.Port()
        self._receiver = _Receiver(self)  # YARP does not keep it alive
        self.port.setReader(self._receiver)
        self._connection, self._trusted_size = _Connection(), 0
        self._complaint = ""
        self._spare: list[Any] = []
        self._held: dict[int, Any] = {}  # the YARP image behind each frame that is still in use
        self._lent: Frame | None = None

    @property
    def connections(self) -> int:
        return self.port.getInputCount()

    def close(self) -> None:
        for camera in hang_up(self.port):
            see_dropped(yarp.Network.queryName(camera), "out", self.port.getName())
        self.port.close()

    def read(self, timeout: float) -> Frame | None:
        self._release(self._lent)
        self._lent = super().read(timeout)
        return self._lent

    def receive(self, connection: Any) -> None:
        """Runs on the connection's own thread."""
        if not connection.isValid():
            return
        try:
            image = self._spare.pop()
        except IndexError:
            image = yarp.FlexImage()
        # Even when paused: YARP discards an unread message a few bytes at a time.
        was_read = self._read_image(connection, image)
        if was_read and self.paused:
            self.last_arrival = time.monotonic()
        elif was_read and (code := vocab_text(image.getPixelCode())) in FORMATS:
            pixels = decode(rows_of(image), image.width(), code)
            sender = self._connection.sender_of(connection)
            frame = Frame(pixels, envelope_of(self.port), time.monotonic(), sender)
            self._held[id(frame)] = image
            self._release(self.offer(frame))
            return
        else:
            self.dropped += 1
        self._spare.append(image)

    def _release(self, frame: Frame | None) -> None:
        if frame is not None:
            self._spare.append(self._held.pop(id(frame)))

    def _read_image(self, connection: Any, image: Any) -> bool:
        size = connection.getSize()
        size = size if size < UNKNOWN_SIZE else 0
        if size and size == self._trusted_size:
            return image.read(connection)
        bottle = yarp.Bottle()
        if size > MAX_MESSAGE_BYTES or not bottle.read(connection):
            return False
        if problem := _why_not_an_image(bottle):
            if problem != self._complaint:
                log.warning("ignoring %s from %s", problem, sender_of(connection))
            self._complaint = problem
            return False
        self._trusted_size = size
        return bottle.write(image)


def _why_not_an_image(bottle: Any) -> str | None:
    match from_bottle(bottle):
        case [
            "mat",
            str(code),
            [int(depth), int(size), int(quantum), int(width), int(height)],
            None,
        ]:
            if code not in FORMATS:
                return f"frames in the pixel format '{code}'"
            if min(width, height) <= 0:
                return "empty frames"
            kind, channels, _ = FORMATS[code]
            quantum &= 0xFFFF  # the upper half holds a flag
            row_bytes = width * depth + (-width * depth % quantum if quantum > 0 else 0)
            is_whole = size == row_bytes * height == bottle.get(3).asBlobLength()
            if is_whole and depth == channels * np.dtype(kind).itemsize:
                return None
    return "messages that are not images"
