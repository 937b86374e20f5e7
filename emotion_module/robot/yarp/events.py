"""A port that loses no message to a reader that keeps up, and waits for none that is frozen.

YARP's strict write waits for every reader, and its plain one skips each reader that is still busy.
So a thread of ours writes plainly, and then waits until those that took the message have had it.
"""

import queue
import threading
import time
from contextlib import suppress

from emotion_module.robot.ports import Message, Stamp
from emotion_module.robot.yarp.ports import MAX_QUEUED, YarpMessageOutput

PATIENCE = 0.5  # seconds; a reader that takes longer misses messages until it has caught up
POLL_SECONDS = 0.001


class YarpEventOutput(YarpMessageOutput):
    def __init__(self) -> None:
        super().__init__()
        self._waiting: queue.Queue[tuple[Message, Stamp | None]] = queue.Queue(MAX_QUEUED)
        threading.Thread(target=self._send, daemon=True).start()

    def write(self, message: Message, stamp: Stamp | None = None) -> None:
        with suppress(queue.Full):
            self._waiting.put_nowait((message, stamp))

    def drain(self) -> None:
        self._waiting.join()

    def _send(self) -> None:
        while True:
            sent = self._write_now(*self._waiting.get())
            deadline = time.monotonic() + PATIENCE
            # `prepare` hands out no Bottle that is still on its way to someone.
            while self.port.prepare().this != sent.this and time.monotonic() < deadline:
                time.sleep(POLL_SECONDS)
            self._waiting.task_done()
