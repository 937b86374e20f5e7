"""The module as a `yarp.RFModule`, with the threads that keep peers from holding it up."""

import logging
import signal
import threading
import time
from collections.abc import Callable, Sequence
from pathlib import Path

import yarp

from emotion_module.core.signals import stop_signals
from emotion_module.errors import UserError
from emotion_module.pipeline import Pipeline
from emotion_module.robot.commands import Commands
from emotion_module.robot.module import EmotionModule
from emotion_module.robot.yarp.network import YarpNetwork

FRAME_WAIT = 0.25
CHORE_SECONDS = 1.0
FACE_POLL_SECONDS = 0.5
# With a frozen peer these never finish, and the process must end within two seconds.
FAREWELL_SECONDS, CLOSE_SECONDS = 0.5, 0.6

log = logging.getLogger(__name__)


def _in_background(work: Callable[[], object]) -> threading.Thread:
    thread = threading.Thread(target=work, daemon=True)
    thread.start()
    return thread


def _finish_within(seconds: float, work: Sequence[Callable[[], object]]) -> None:
    deadline = time.monotonic() + seconds
    for thread in [_in_background(job) for job in work]:
        thread.join(max(deadline - time.monotonic(), 0))


class EmotionRFModule(yarp.RFModule):
    def __init__(self, pipeline: Pipeline, folders: Sequence[Path]) -> None:
        self._signalled = False
        handled = stop_signals()
        signal.pthread_sigmask(signal.SIG_BLOCK, handled)
        super().__init__()
        # The base class has just installed handlers that enter Python from C, which can hang.
        for number in handled:
            signal.signal(number, self._on_signal)
        signal.pthread_sigmask(signal.SIG_UNBLOCK, handled)
        self._pipeline, self._folders = pipeline, folders
        self._closing = threading.Event()

    def run(self) -> None:
        """Until `quit` or a signal. Ports may stay open behind a frozen peer, so exit at once."""
        self._network = YarpNetwork()
        try:
            self._module = EmotionModule(self._network, self._pipeline)
            commands = Commands(self._module, self._folders)
            self._network.serve(self._module.settings.port("rpc"), commands.respond)
        except BaseException:
            self._network.close()
            raise
        for chore in self._module.chores:
            _in_background(lambda chore=chore: self._repeat(chore))  # type: ignore[misc]
        _in_background(self._drive_face)
        log.info("ready; commands go to %s", self._module.settings.port("rpc"))
        try:
            self.runModule()
        finally:
            self.close()

    def getPeriod(self) -> float:
        return 0.0  # updateModule waits for the camera instead

    def updateModule(self) -> bool:
        try:
            self._module.step(FRAME_WAIT)
        except Exception:  # a fault in one frame is logged, and must not end a demonstration
            log.exception("could not process a frame")
            self._module.reset()
        return not (self._signalled or self._module.quitting)

    def close(self) -> bool:
        if not self._closing.is_set():
            self._closing.set()
            self._module.quit()
            self._module.face.send_again()
            last = [lambda: self._module.face.flush(time.monotonic()), self._end_session]
            _finish_within(FAREWELL_SECONDS, last)
            _finish_within(CLOSE_SECONDS, self._network.farewells())
        return True

    def _end_session(self) -> None:
        try:
            self._module.close()
        except UserError as error:
            log.error("%s", error)
        self._network.send_last_events()

    def _on_signal(self, *_: object) -> None:
        self._signalled = True

    def _repeat(self, chore: Callable[[], None]) -> None:
        while not self._closing.is_set():
            chore()
            self._closing.wait(CHORE_SECONDS)

    def _drive_face(self) -> None:
        face = self._module.face
        while not self._closing.is_set():
            face.changed.clear()
            face.flush(time.monotonic())
            face.changed.wait(FACE_POLL_SECONDS)
