"""The network protocol in memory, with a clock that moves only when told to."""

from collections import deque
from typing import Any, TypeVar

import numpy as np

from emotion_module.core.arrays import Image
from emotion_module.errors import UserError
from emotion_module.robot.newest import NewestFrame
from emotion_module.robot.ports import Address, Frame, Message, Responder, Stamp


class SimPort:
    def __init__(self, network: "SimNetwork", name: str) -> None:
        self._network, self.name = network, name

    @property
    def connections(self) -> int:
        return sum(self.name in route for route in self._network.routes)

    def close(self) -> None:
        self._network.ports.pop(self.name, None)
        self._network.routes -= {route for route in self._network.routes if self.name in route}

    def deliver(self, content: Any, stamp: Stamp | None, sender: str) -> None:
        """A port that is not an input ignores what reaches it."""


class SimOutput(SimPort):
    def write(self, content: Any, stamp: Stamp | None = None) -> None:
        for source, target in sorted(self._network.routes):
            if source == self.name:
                self._network.ports[target].deliver(content, stamp, source)

    def ask(self, message: Message, stamp: Stamp | None = None) -> bool:
        self.write(message, stamp)
        return bool(self.connections)


class SimImageInput(SimPort, NewestFrame):
    def __init__(self, network: "SimNetwork", name: str) -> None:
        SimPort.__init__(self, network, name)
        NewestFrame.__init__(self)

    def deliver(self, content: Image | Message, stamp: Stamp | None, sender: str) -> None:
        if self.paused:
            self.last_arrival = self._network.now()
        elif isinstance(content, np.ndarray):
            self.offer(Frame(content.copy(), stamp, self._network.now(), sender))
        else:
            self.dropped += 1

    def read(self, timeout: float) -> Frame | None:
        return super().read(0)


class SimMessageInput(SimPort):
    def __init__(self, network: "SimNetwork", name: str) -> None:
        super().__init__(network, name)
        self._messages: deque[tuple[Message, Stamp | None]] = deque()

    def deliver(self, content: Message, stamp: Stamp | None, sender: str) -> None:
        self._messages.append((content, stamp))

    def read(self, timeout: float) -> tuple[Message, Stamp | None] | None:
        return self._messages.popleft() if self._messages else None


class SimServer(SimPort):
    respond: Responder

    def deliver(self, content: Message, stamp: Stamp | None, sender: str) -> None:
        self.respond(content)


PortT = TypeVar("PortT", bound=SimPort)


class SimNetwork:
    def __init__(self) -> None:
        self.time = 0.0
        self.ports: dict[str, SimPort] = {}
        self.routes: set[tuple[str, str]] = set()

    def now(self) -> float:
        return self.time

    def open_image_input(self, name: str) -> SimImageInput:
        return self._open(SimImageInput, name)

    def open_message_input(self, name: str) -> SimMessageInput:
        return self._open(SimMessageInput, name)

    def open_image_output(self, name: str) -> SimOutput:
        return self._open(SimOutput, name)

    open_message_output = open_event_output = open_command_output = open_image_output

    def serve(self, name: str, respond: Responder) -> SimServer:
        server = self._open(SimServer, name)
        server.respond = respond
        return server

    def call(self, name: str, command: Message) -> Message | None:
        server = self.ports.get(name)
        return server.respond(command) if isinstance(server, SimServer) else None

    def exists(self, name: str) -> bool:
        return name in self.ports

    is_taken = exists

    def address_of(self, name: str) -> Address | None:
        return ("simulated", id(self.ports[name])) if name in self.ports else None

    def peers_of(self, name: str, direction: str) -> list[str] | None:
        ends = (route if direction == "out" else route[::-1] for route in sorted(self.routes))
        return [peer for own, peer in ends if own == name] if name in self.ports else None

    def full_name(self, name: str) -> str:
        return name

    def connect(self, source: str, target: str, carrier: str = "tcp") -> bool:
        if source in self.ports and target in self.ports:
            self.routes.add((source, target))
        return self.is_connected(source, target)

    def is_connected(self, source: str, target: str, carrier: str = "tcp") -> bool:
        return (source, target) in self.routes

    def disconnect(self, source: str, target: str) -> None:
        self.routes.discard((source, target))

    def stay_registered(self) -> None:
        """No name server can lose these ports."""

    def _open(self, kind: type[PortT], name: str) -> PortT:
        if name in self.ports:
            raise UserError(f"cannot open {name}: another program has it; use another --name")
        port = self.ports[name] = kind(self, name)
        return port
