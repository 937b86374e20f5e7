"""What the module needs of a network. Real YARP and the simulation both provide it."""

from collections.abc import Callable
from typing import Any, NamedTuple, Protocol

from emotion_module.core.arrays import Image

Message = list[Any]  # a Bottle: ints, floats, strings, vocabs and further lists
Responder = Callable[[Message], Message | None]  # with None, no reply is sent
Address = tuple[str, int]


class Vocab(str):
    """Up to four characters that YARP sends as one integer, and shows as `[ok]`."""


class Lasting(list[Any]):
    """Part of a message that never changes, and is sent again, so a port may keep its encoding."""

    encoded: str | None = None


OK, FAIL = Vocab("ok"), Vocab("fail")


class Stamp(NamedTuple):
    number: int
    time: float


class Frame(NamedTuple):
    image: Image  # valid until the next read
    stamp: Stamp | None
    arrival: float  # by the network's clock
    sender: str


class Port(Protocol):
    @property
    def connections(self) -> int: ...

    def close(self) -> None: ...


class ImageInput(Port, Protocol):
    dropped: int  # replaced by a newer frame before being read, or unreadable
    last_arrival: float | None
    paused: bool  # frames are taken, so that the camera never waits, but not passed on

    def read(self, timeout: float) -> Frame | None:
        """The newest frame that has not been read."""


class ImageOutput(Port, Protocol):
    def write(self, image: Image, stamp: Stamp | None = None) -> None:
        """Never waits; a slow reader misses frames."""


class MessageInput(Port, Protocol):
    def read(self, timeout: float) -> tuple[Message, Stamp | None] | None:
        """The oldest message that has not been read."""


class MessageOutput(Port, Protocol):
    def write(self, message: Message, stamp: Stamp | None = None) -> None:
        """Never waits; a slow reader misses messages."""


class CommandOutput(Port, Protocol):
    def write(self, message: Message, stamp: Stamp | None = None) -> None:
        """Waits until every reader has it. One that takes over a second is disconnected."""

    def ask(self, message: Message, stamp: Stamp | None = None) -> bool:
        """As `write`, for an RPC server. Returns whether it replied."""


class Network(Protocol):
    """Opening a port raises UserError if its name is taken."""

    def now(self) -> float: ...

    def open_image_input(self, name: str) -> ImageInput: ...

    def open_image_output(self, name: str) -> ImageOutput: ...

    def open_message_input(self, name: str) -> MessageInput: ...

    def open_message_output(self, name: str) -> MessageOutput: ...

    def open_event_output(self, name: str) -> MessageOutput:
        """It loses no message to a reader that keeps up, however many come at once."""

    def open_command_output(self, name: str) -> CommandOutput: ...

    def serve(self, name: str, respond: Responder) -> Port: ...

    def call(self, name: str, command: Message) -> Message | None:
        """The reply, or None if none comes in time."""

    def exists(self, name: str) -> bool:
        """Whether the port answers in time."""

    def is_taken(self, name: str) -> bool:
        """Whether a program has it, even one that is suspended."""

    def address_of(self, name: str) -> Address | None:
        """By the name server, which may remember a dead program."""

    def peers_of(self, name: str, direction: str) -> list[str] | None:
        """The ports that it is connected to, 'in' or 'out', or None if it does not answer."""

    def full_name(self, name: str) -> str:
        """What a port that this process opened under `name` would be called by others."""

    def connect(self, source: str, target: str, carrier: str = "tcp") -> bool: ...

    def is_connected(self, source: str, target: str, carrier: str = "tcp") -> bool: ...

    def disconnect(self, source: str, target: str) -> None: ...

    def stay_registered(self) -> None:
        """Gives this process's ports back to a name server that has lost them."""
