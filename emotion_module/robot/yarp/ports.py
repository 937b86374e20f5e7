"""The port protocols on real YARP. The image input, which needs more care, has its own file."""

import logging
import queue
from typing import Any

import yarp

from emotion_module.core.arrays import Image
from emotion_module.robot.messages import for_people
from emotion_module.robot.ports import FAIL, Message, Responder, Stamp
from emotion_module.robot.yarp.admin import PEER_TIMEOUT
from emotion_module.robot.yarp.data import (
    envelope_of,
    fill_bottle,
    from_bottle,
    rows_of,
    sender_of,
    set_envelope,
    to_bottle,
)
from emotion_module.robot.yarp.parting import hang_up

MAX_QUEUED = 10_000
YARP_RPC = "anon_rpc"  # what `yarp rpc` calls itself

log = logging.getLogger(__name__)


class _Output:
    port: Any

    @property
    def connections(self) -> int:
        return self.port.getOutputCount()

    def close(self) -> None:
        self.port.close()


class YarpImageOutput(_Output):
    def __init__(self) -> None:
        self.port = yarp.BufferedPortImageRgb()

    def write(self, image: Image, stamp: Stamp | None = None) -> None:
        height, width = image.shape[:2]
        prepared = self.port.prepare()
        prepared.resize(width, height)
        pixels = rows_of(prepared)[:, : 3 * width].reshape(height, width, 3)
        pixels[:] = image.reshape(height, width, -1)
        set_envelope(self.port, stamp)
        self.port.write()


class YarpMessageOutput(_Output):
    def __init__(self) -> None:
        self.port = yarp.BufferedPortBottle()
        self._held: dict[int, list[str]] = {}  # by each Bottle that the port goes round

    def write(self, message: Message, stamp: Stamp | None = None) -> None:
        self._write_now(message, stamp)

    def _write_now(self, message: Message, stamp: Stamp | None) -> Any:
        bottle = self.port.prepare()
        address = int(bottle.this)
        self._held[address] = fill_bottle(bottle, message, self._held.pop(address, ()))
        set_envelope(self.port, stamp)
        self.port.write()
        return bottle


class YarpCommandOutput(_Output):
    def __init__(self) -> None:
        self.port = yarp.Port()
        self.port.setTimeout(PEER_TIMEOUT)  # it has no effect once connected

    def write(self, message: Message, stamp: Stamp | None = None) -> None:
        set_envelope(self.port, stamp)
        self.port.write(to_bottle(message))

    def ask(self, message: Message, stamp: Stamp | None = None) -> bool:
        set_envelope(self.port, stamp)
        return self.port.write(to_bottle(message), yarp.Bottle())


def _answer(respond: Responder, command: Any, sender: str) -> Any:
    try:
        if (reply := respond(from_bottle(command))) is None:
            return None
        return to_bottle(for_people(reply) if sender == YARP_RPC else reply)
    except Exception as error:  # one that reached YARP would abort the process
        log.exception("a command failed")
        return to_bottle([FAIL, f"internal error: {error!r}"])


class _BottleReader(yarp.PortReader):
    def __init__(self, respond: Responder) -> None:
        super().__init__()
        self._respond = respond

    def read(self, connection: Any) -> bool:
        command = yarp.Bottle()
        if not command.read(connection):
            return False
        reply = _answer(self._respond, command, sender_of(connection))
        if reply is not None and (writer := connection.getWriter()) is not None:
            reply.write(writer)
        return True


class YarpServer:
    def __init__(self, respond: Responder) -> None:
        self.port = yarp.Port()
        self._reader = _BottleReader(respond)  # YARP does not keep it alive
        self.port.setReader(self._reader)

    @property
    def connections(self) -> int:
        return self.port.getInputCount()

    def close(self) -> None:
        self.port.close()


class YarpMessageInput(YarpServer):
    def __init__(self) -> None:
        super().__init__(self._keep)
        self._messages: queue.Queue[tuple[Message, Stamp | None]] = queue.Queue()

    def close(self) -> None:
        """The senders find out at their next messages, which may come at any moment."""
        hang_up(self.port)
        super().close()

    def _keep(self, message: Message) -> Message:
        if self._messages.qsize() >= MAX_QUEUED:
            self.read(0)
        self._messages.put((message, envelope_of(self.port)))
        return []

    def read(self, timeout: float) -> tuple[Message, Stamp | None] | None:
        try:
            return self._messages.get(timeout=timeout)
        except queue.Empty:
            return None
