"""The hand-over of frames from a camera to a reader that wants only the newest."""

import threading

from emotion_module.robot.ports import Frame


class NewestFrame:
    def __init__(self) -> None:
        self.dropped = 0
        self.last_arrival: float | None = None
        self.paused = False
        self._waiting: Frame | None = None
        self._arrived = threading.Condition(threading.Lock())

    def offer(self, frame: Frame) -> Frame | None:
        """Returns the unread frame that this one replaces."""
        with self._arrived:
            replaced, self._waiting, self.last_arrival = self._waiting, frame, frame.arrival
            self.dropped += replaced is not None
            self._arrived.notify()
            return replaced

    def read(self, timeout: float) -> Frame | None:
        with self._arrived:
            if self._waiting is None and timeout > 0:
                self._arrived.wait(timeout)
            frame, self._waiting = self._waiting, None
            return frame
