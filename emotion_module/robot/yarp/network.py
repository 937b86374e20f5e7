"""The network protocol on real YARP. Every call to a peer but the name server has a deadline."""

import random
import re
import socket
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from itertools import islice
from typing import Any, Protocol, TypeVar

import yarp

from emotion_module.config.settings import PORT
from emotion_module.errors import UserError
from emotion_module.robot.ports import Message, Responder, Vocab
from emotion_module.robot.yarp.camera import YarpImageInput
from emotion_module.robot.yarp.data import from_bottle, to_bottle
from emotion_module.robot.yarp.events import YarpEventOutput
from emotion_module.robot.yarp.ports import (
    PEER_TIMEOUT,
    YarpCommandOutput,
    YarpImageOutput,
    YarpMessageInput,
    YarpMessageOutput,
    YarpServer,
)

CALL_TIMEOUT = 5.0
# The top of YARP's usual range. A restarted name server counts from the bottom again, and would
# give a new camera a number that one of our ports still holds.
SOCKET_NUMBERS = range(19_000, 20_000)


class _Wrapper(Protocol):
    port: Any


WrapperT = TypeVar("WrapperT", bound=_Wrapper)


def _style(carrier: str = "", timeout: float = PEER_TIMEOUT, admin: bool = False) -> Any:
    style = yarp.ContactStyle()
    style.carrier, style.timeout, style.quiet, style.admin = carrier, timeout, True, admin
    return style


def _free_numbers() -> Iterator[int]:
    for number in random.sample(SOCKET_NUMBERS, len(SOCKET_NUMBERS)):
        with suppress(OSError):
            socket.create_server(("127.0.0.1", number)).close()
            yield number


def _ask(name: str, command: Message, style: Any) -> Message:
    contact, reply = yarp.Network.queryName(name), yarp.Bottle()
    answered = contact.isValid() and yarp.Network.write(contact, to_bottle(command), reply, style)
    return from_bottle(reply) if answered else []


def find_name_server() -> str:
    yarp.Network.init()
    server = yarp.Network.getNameServerName()
    # checkNetwork() is true even when no name server is configured.
    if not yarp.Network.exists(server, _style()):
        raise UserError(
            f"no YARP name server answers as {server}; start 'yarpserver', or point to a "
            "running one with 'yarp conf HOST PORT'"
        )
    return server


class YarpNetwork:
    def __init__(self) -> None:
        find_name_server()
        self._opened: dict[str, _Wrapper] = {}
        self._is_leaving = False

    def now(self) -> float:
        return time.monotonic()

    def open_image_input(self, name: str) -> YarpImageInput:
        return self.open(YarpImageInput(), name)

    def open_image_output(self, name: str) -> YarpImageOutput:
        return self.open(YarpImageOutput(), name)

    def open_message_input(self, name: str) -> YarpMessageInput:
        return self.open(YarpMessageInput(), name)

    def open_message_output(self, name: str) -> YarpMessageOutput:
        return self.open(YarpMessageOutput(), name)

    def open_event_output(self, name: str) -> YarpEventOutput:
        return self.open(YarpEventOutput(), name)

    def open_command_output(self, name: str) -> YarpCommandOutput:
        return self.open(YarpCommandOutput(), name)

    def serve(self, name: str, respond: Responder) -> YarpServer:
        return self.open(YarpServer(respond), name)

    def open(self, wrapper: WrapperT, name: str) -> WrapperT:
        if not re.fullmatch(PORT, name):
            raise UserError(f"{name!r} is not a port name, which starts with / and has no spaces")
        if self.exists(name):
            raise UserError(f"cannot open {name}: another program has it; use another --name")
        yarp.Network.unregisterName(name)
        # The name server fills in the host.
        contacts = (
            yarp.Network.registerContact(yarp.Contact(name, "tcp", "", number))
            for number in _free_numbers()
        )
        if not any(
            contact.isValid() and wrapper.port.open(contact) for contact in islice(contacts, 3)
        ):
            raise UserError(f"cannot open {name}: the name server refused it")
        self._opened[name] = wrapper
        return wrapper

    def close(self) -> None:
        """Closes what is still open; a port that outlives the interpreter crashes it."""
        while self._opened:
            name, wrapper = self._opened.popitem()
            wrapper.port.close()
            # YARP leaves the name of a port that was given its number.
            if not self.exists(name):
                yarp.Network.unregisterName(name)

    def send_last_events(self) -> None:
        for wrapper in list(self._opened.values()):
            if isinstance(wrapper, YarpEventOutput):
                wrapper.drain()

    def farewells(self) -> list[Callable[[], object]]:
        """Jobs that take this process off the network, each fit to be abandoned on its thread.

        Closing a buffered port can wait for a frozen peer while it holds Python's lock, so those
        only give up their names.
        """
        self._is_leaving = True
        plain = [w.port for w in self._opened.values() if isinstance(w.port, yarp.Port)]
        return [port.close for port in plain] + [
            partial(yarp.Network.unregisterName, name) for name in self._opened
        ]

    def exists(self, name: str) -> bool:
        """Asks the port itself: a dead program's address may have passed to another port."""
        question = [Vocab("prop"), Vocab("get"), name]
        return any(
            item[:1] == ["process"]
            for item in _ask(name, question, _style("tcp", admin=True))
            if isinstance(item, list)
        )

    def call(self, name: str, command: Message) -> Message | None:
        return _ask(name, command, _style("tcp", CALL_TIMEOUT)) or None

    def connect(self, source: str, target: str, carrier: str = "tcp") -> bool:
        # Asking first keeps YARP from logging an error for every try at an absent port.
        both_there = self.exists(source) and self.exists(target)
        return both_there and yarp.Network.connect(source, target, _style(carrier))

    def is_connected(self, source: str, target: str, carrier: str = "tcp") -> bool:
        return self.exists(source) and yarp.Network.isConnected(source, target, _style(carrier))

    def disconnect(self, source: str, target: str) -> None:
        yarp.Network.disconnect(source, target, _style())
        # An mjpeg connection is pulled by its reader, and only that end can drop it.
        _ask(target, [Vocab("del"), source], _style("tcp", admin=True))

    def is_registered(self, name: str) -> bool:
        return yarp.Network.queryName(name).isValid()

    def stay_registered(self) -> None:
        if all(map(self.is_registered, list(self._opened)[:1])):
            return
        # The first port goes last, as it stands for them all in the check above.
        for wrapper in reversed(list(self._opened.values())):
            # A name that is missing because it was just given up must not come back.
            if (contact := wrapper.port.where()).isValid() and not self._is_leaving:
                yarp.Network.registerContact(contact)
