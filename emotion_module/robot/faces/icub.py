"""Keeps the robot's face showing the wanted expression."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

from emotion_module.labels import NEUTRAL_FACE
from emotion_module.robot.ports import CommandOutput, Stamp

# A command can be lost, and emotionInterface smiles by itself when its board connects.
RESEND_SECONDS = 1.5
PARTS = ("leb", "reb", "mou")

Wish = tuple[str, bool, Stamp | None]


class FaceClient:
    """`show` never waits. `flush` does the sending, and may wait on a slow face."""

    def __init__(self, port: CommandOutput) -> None:
        self._port = port
        self._wanted: Wish = (NEUTRAL_FACE, False, None)
        self._latest: Stamp | None = None
        self._sent: tuple[Wish, int] | None = None
        self._last_wish: Wish = self._wanted
        self._sent_at = 0.0
        self._sending = threading.Lock()
        self.changed = threading.Event()

    @property
    def connections(self) -> int:
        return self._port.connections

    def show(self, expression: str, eyelids: bool, stamp: Stamp | None) -> None:
        """A change is sent under the stamp of its own frame, and a repeat under the latest."""
        self._latest = stamp
        if self._wanted[:2] != (expression, eyelids):
            self._wanted = (expression, eyelids, stamp)
            self.changed.set()

    def send_again(self) -> None:
        self._sent = None
        self.changed.set()

    @contextmanager
    def left_neutral(self) -> Iterator[None]:
        """For disconnecting a face: no other expression is sent until the block ends."""
        with self._sending:
            self._send(NEUTRAL_FACE, self._wanted[1], self._latest)
            yield
        self.send_again()

    def flush(self, now: float) -> None:
        with self._sending:
            wanted = self._wanted
            state = (wanted, self._port.connections)
            if state != self._sent or now - self._sent_at >= RESEND_SECONDS:
                self._sent, self._sent_at = state, now
                self._send(*wanted[:2], self._latest if wanted is self._last_wish else wanted[2])
                self._last_wish = wanted

    def _send(self, expression: str, eyelids: bool, stamp: Stamp | None) -> None:
        for part in ("all",) if eyelids else PARTS:
            self._port.write(["set", part, expression], stamp)
