"""The hand-over of frames from a camera to a reader that wants only the newest."""

import queue

from emotion_module.robot.ports import Frame


class NewestFrame:
    def __init__(self) -> None:
        self.dropped = 0
        self.last_arrival: float | None = None
        self.paused = False
        self._waiting: queue.SimpleQueue[Frame] = queue.SimpleQueue()

    def offer(self, frame: Frame) -> Frame | None:
        """Returns the unread frame that this one replaces."""
        replaced = None if self._waiting.empty() else self._take(0)
        self.dropped += replaced is not None
        self.last_arrival = frame.arrival
        self._waiting.put(frame)
        return replaced

    def read(self, timeout: float) -> Frame | None:
        return self._take(timeout)

    def _take(self, timeout: float) -> Frame | None:
        try:
            return self._waiting.get(timeout=max(timeout, 0))
        except queue.Empty:
            return None
