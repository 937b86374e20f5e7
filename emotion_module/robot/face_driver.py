"""Keeps the robot's face showing the wanted expression."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from emotion_module.labels import NEUTRAL_FACE
from emotion_module.robot.faces.protocol import RobotFace
from emotion_module.robot.ports import CommandOutput, Stamp


class Wish(NamedTuple):
    expression: str
    eyelids: bool
    stamp: Stamp | None


class FaceDriver:
    """`show` never waits. `flush` does the sending, and may wait on a slow face."""

    def __init__(self, port: CommandOutput, robot: RobotFace) -> None:
        self._port, self.robot = port, robot
        self._wanted = self._last_tried = Wish(NEUTRAL_FACE, False, None)
        self._latest: Stamp | None = None
        self._sent: tuple[Wish, int] | None = None  # and to how many readers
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
            self._wanted = Wish(expression, eyelids, stamp)
            self.changed.set()

    def send_again(self) -> None:
        self._sent = None
        self.changed.set()

    @contextmanager
    def left_neutral(self) -> Iterator[None]:
        """For meeting or disconnecting a face: no other expression is sent until the block ends."""
        with self._sending:
            self.robot.send(self._port, NEUTRAL_FACE, self._wanted.eyelids, self._latest)
            yield
        self.send_again()

    def flush(self, now: float) -> None:
        with self._sending:
            wanted = self._wanted
            state = (wanted, self._port.connections)
            if state != self._sent or now - self._sent_at >= self.robot.repeat_seconds:
                stamp = self._latest if wanted is self._last_tried else wanted.stamp
                self._sent, self._sent_at, self._last_tried = state, now, wanted
                if not self.robot.send(self._port, wanted.expression, wanted.eyelids, stamp):
                    self._sent = None
