"""The module as a `yarp.RFModule`, with the threads that keep peers from holding it up."""

import logging
import signal
import threading
import time
from collections.abc import Sequence
from functools import partial
from pathlib import Path

import yarp

from emotion_module.core.signals import stop_signals
from emotion_module.core.threads import finish_within, keep_doing
from emotion_module.errors import UserError
from emotion_module.pipeline import Pipeline
from emotion_module.robot.commands import Commands
from emotion_module.robot.module import EmotionModule
from emotion_module.robot.yarp.network import on_yarp

FRAME_WAIT = 0.25
FACE_POLL_SECONDS = 0.5
FAREWELL_SECONDS = 0.5  # with a frozen peer it never finishes, and the process must end in time

log = logging.getLogger(__name__)


class EmotionRFModule(yarp.RFModule):
    def __init__(self, pipeline: Pipeline, folders: Sequence[Path]) -> None:
        self._signalled = False
        super().__init__()
        # The base class has just installed handlers that enter Python from C, which can hang.
        for number in stop_signals():
            signal.signal(number, self._on_signal)
        self._signalled |= self.isStopping()
        self._pipeline, self._folders = pipeline, folders
        self._closing = threading.Event()

    def run(self) -> None:
        """Until `quit` or a signal. Ports may stay open behind a frozen peer, so exit at once."""
        try:
            self._run()
        except UserError:
            if not self._signalled:  # a signal breaks off the question that YARP is asking
                raise

    def _run(self) -> None:
        with on_yarp() as self._network:
            self._module = EmotionModule(self._network, self._pipeline)
            rpc = self._module.settings.port("rpc")
            self._network.serve(rpc, Commands(self._module, self._folders).respond)
            for chore, seconds in self._module.chores:
                keep_doing(chore, partial(self._closing.wait, seconds))
            keep_doing(self._drive_face, self._until_the_face_is_due)
            log.info("ready; commands go to %s", self._network.full_name(rpc))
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
            finish_within(FAREWELL_SECONDS, [self._drive_face, self._end_session])
        return True

    def _end_session(self) -> None:
        try:
            self._module.close()
        except UserError as error:
            log.error("%s", error)
        self._network.send_last_events()

    def _on_signal(self, *_: object) -> None:
        self._signalled = True

    def _drive_face(self) -> None:
        self._module.face.changed.clear()
        self._module.face.flush(time.monotonic())

    def _until_the_face_is_due(self) -> bool:
        self._module.face.changed.wait(FACE_POLL_SECONDS)
        return self._closing.is_set()
