"""The network protocol on real YARP. Every call to a peer but the name server has a deadline."""

import os
import random
import re
import socket
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from itertools import islice
from typing import Any, Protocol, TypeVar

import yarp

from emotion_module.config.settings import PORT
from emotion_module.core.threads import finish_within
from emotion_module.errors import UserError
from emotion_module.robot.ports import Address, Message, Responder
from emotion_module.robot.yarp.admin import ask, is_listening, name_at, peers_at, style
from emotion_module.robot.yarp.camera import YarpImageInput
from emotion_module.robot.yarp.events import YarpEventOutput
from emotion_module.robot.yarp.parting import drop, see_dropped
from emotion_module.robot.yarp.ports import (
    YarpCommandOutput,
    YarpImageOutput,
    YarpMessageInput,
    YarpMessageOutput,
    YarpServer,
)

CALL_TIMEOUT, LEAVE_SECONDS = 5.0, 0.6
# The top of YARP's usual range. A restarted name server counts from the bottom again, and would
# give a new camera a number that one of our ports still holds.
SOCKET_NUMBERS = range(19_000, 20_000)


class _Wrapper(Protocol):
    port: Any

    def close(self) -> None: ...


WrapperT = TypeVar("WrapperT", bound=_Wrapper)


def _free_numbers() -> Iterator[int]:
    for number in random.sample(SOCKET_NUMBERS, len(SOCKET_NUMBERS)):
        with suppress(OSError):
            socket.create_server(("127.0.0.1", number)).close()
            yield number


def find_name_server() -> str:
    yarp.Network.init()
    server = yarp.Network.getNameServerName()
    # checkNetwork() is true even when no name server is configured.
    if not yarp.Network.exists(server, style()):
        raise UserError(
            f"no YARP name server answers as {server}; start 'yarpserver', or point to a "
            "running one with 'yarp conf HOST PORT'"
        )
    return server


class YarpNetwork:
    def __init__(self) -> None:
        find_name_server()
        self._opened: dict[str, _Wrapper] = {}
        self._full_names: dict[str, str] = {}  # of our own ports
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

    def full_name(self, name: str) -> str:
        """As Port.open would change it."""
        name = os.getenv("YARP_RENAME" + re.sub("[^A-Za-z0-9]", "_", name)) or name
        return os.getenv("YARP_PORT_PREFIX", "") + name

    def open(self, wrapper: WrapperT, name: str) -> WrapperT:
        full_name = self.full_name(name)
        if not re.fullmatch(PORT, full_name):
            raise UserError(
                f"{full_name!r} is not a port name, which starts with / and has no spaces"
            )
        if self.is_taken(full_name):
            raise UserError(f"cannot open {full_name}: another program has it; use another --name")
        yarp.Network.unregisterName(full_name)
        for number in islice(_free_numbers(), 3):
            # The name server fills in the host.
            contact = yarp.Network.registerContact(yarp.Contact(full_name, "tcp", "", number))
            contact.setName(name)
            if contact.isValid() and wrapper.port.open(contact):
                self._opened[full_name], self._full_names[name] = wrapper, full_name
                return wrapper
        raise UserError(f"cannot open {full_name}: the name server refused it")

    def close(self) -> None:
        """Closes what is still open, and may wait on a frozen peer for ever."""
        while self._opened:
            name, wrapper = self._opened.popitem()
            wrapper.close()
            # YARP leaves the name of a port that was given its number.
            if not self.exists(name):
                yarp.Network.unregisterName(name)

    def send_last_events(self) -> None:
        for wrapper in list(self._opened.values()):
            if isinstance(wrapper, YarpEventOutput):
                wrapper.drain()

    def leave(self) -> None:
        """Takes this process off the network in bounded time. It must then end without closing.

        Closing a buffered port can wait for a frozen peer while it holds Python's lock, so those
        only give up their names.
        """
        self._is_leaving = True
        plain = [w for w in self._opened.values() if isinstance(w.port, yarp.Port)]
        give_up = partial(self._give_up, {name: w.port.where() for name, w in self._opened.items()})
        finish_within(LEAVE_SECONDS, [*(wrapper.close for wrapper in plain), give_up])
        _LEFT.append(self)

    def _give_up(self, contacts: dict[str, Any]) -> None:
        """One by one: the name server queues five callers, and a sixth waits a second."""
        for name, own in contacts.items():
            # Unless another program has taken the name since.
            if not own.isValid() or self.address_of(name) == (own.getHost(), own.getPort()):
                yarp.Network.unregisterName(name)

    def exists(self, name: str) -> bool:
        return name_at(self._contact(name)) == self._known_as(name)

    def is_taken(self, name: str) -> bool:
        contact = self._contact(name)
        found = name_at(contact)
        return (
            found == self._known_as(name) if found else contact.isValid() and is_listening(contact)
        )

    def address_of(self, name: str) -> Address | None:
        contact = self._contact(name)
        return (contact.getHost(), contact.getPort()) if contact.isValid() else None

    def peers_of(self, name: str, direction: str) -> list[str] | None:
        return peers_at(self._contact(name), direction)

    def call(self, name: str, command: Message) -> Message | None:
        return ask(self._contact(name), command, style("tcp", CALL_TIMEOUT)) or None

    def connect(self, source: str, target: str, carrier: str = "tcp") -> bool:
        ends = self._known_as(source), self._known_as(target)
        # Asking first keeps YARP from logging an error for every try at an absent port.
        return all(map(self.exists, ends)) and yarp.Network.connect(*ends, style(carrier))

    def is_connected(self, source: str, target: str, carrier: str = "tcp") -> bool:
        ends = self._known_as(source), self._known_as(target)
        return self.exists(source) and yarp.Network.isConnected(*ends, style(carrier))

    def disconnect(self, source: str, target: str) -> None:
        near, far, direction = source, target, "in"
        if target in self._full_names:
            near, far, direction = target, source, "out"
        drop(self._contact(near), self._known_as(far))
        see_dropped(self._contact(far), direction, self._known_as(near))

    def stay_registered(self) -> None:
        if all(map(self.address_of, list(self._opened)[:1])):
            return
        # The first port goes last, as it stands for them all in the check above.
        for wrapper in reversed(list(self._opened.values())):
            # A name that is missing because it was just given up must not come back.
            if (contact := wrapper.port.where()).isValid() and not self._is_leaving:
                yarp.Network.registerContact(contact)

    def _known_as(self, name: str) -> str:
        return self._full_names.get(name, name)

    def _contact(self, name: str) -> Any:
        return yarp.Network.queryName(self._known_as(name))


_LEFT: list[YarpNetwork] = []  # a port that is collected closes itself, and may wait


@contextmanager
def on_yarp() -> Iterator[YarpNetwork]:
    """For a program that ends with the block."""
    network = YarpNetwork()
    try:
        yield network
    finally:
        network.leave()
