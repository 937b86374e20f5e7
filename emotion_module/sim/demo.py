"""Plays a source through a stage, and shows what the module and the robot's face do."""

import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from emotion_module.config.settings import Settings
from emotion_module.display.led_codes import LedState
from emotion_module.display.robot_face import beside_robot_face
from emotion_module.display.window import Window
from emotion_module.media.playback import play
from emotion_module.media.sources import open_source
from emotion_module.media.video_writer import VideoWriter
from emotion_module.robot.messages import attended_face
from emotion_module.robot.ports import Message, Stamp
from emotion_module.sim.harness import Harness
from emotion_module.sim.private_yarp import PrivateYarp
from emotion_module.sim.stage import Stage

VIEW_PORT = "/stage/image:i"
LAST_ANSWER_SECONDS = 0.3


@contextmanager
def open_stage(settings: Settings, real: bool) -> Iterator[Stage]:
    if not real:
        with Harness(settings) as harness:
            yield harness
        return
    from emotion_module.sim.yarp_stage import YarpStage

    with closing(PrivateYarp()) as private:
        private.start_server()
        with YarpStage(settings, private) as stage:
            yield stage


class Demo:
    def __init__(
        self, stage: Stage, window: Window | None, video: VideoWriter | None, fps: float
    ) -> None:
        self._stage, self._window, self._video, self._fps = stage, window, video, fps
        self._view = stage.network.open_image_input(VIEW_PORT)
        if window or video:
            stage.network.connect(stage.settings.port("image:o"), VIEW_PORT)
        self._leds = LedState()
        self._expression = ""

    def play(self, source: str | Path, loop: bool) -> None:
        start = time.monotonic()
        for frame, seconds in play(
            lambda: open_source(source), self._stage.network.now, self._stage.wait, loop
        ):
            if self._window or loop:  # simulated time would run as fast as it can
                time.sleep(max(start + seconds - time.monotonic(), 0))
            self._stage.show(frame, seconds)
            self._catch_up(0.5 / self._fps)
            if self._window and not self._window.is_open:
                return
        self._stage.wait(LAST_ANSWER_SECONDS)
        self._catch_up(0)

    def _catch_up(self, timeout: float) -> None:
        view = self._view.read(timeout) if self._view.connections else None
        while result := self._stage.results.read(0):
            self._report(*result)
        while code := self._stage.codes.read(0):
            self._leds = self._leds.after(str(code[0][0]))
        if view:
            picture = beside_robot_face(view.image, self._leds)
            if self._window:
                self._window.show(picture)
            if self._video:
                self._video.write(picture, self._fps)

    def _report(self, message: Message, stamp: Stamp | None) -> None:
        record = dict(message)
        if record["expression"] != self._expression:
            self._expression = record["expression"]
            face = attended_face(message)
            label = face["label"] if face else "none"
            probability = dict(face["valence"])[label] if face else 0.0
            seconds = stamp.time if stamp else record["time"]
            print(f"{seconds:.1f} s {self._expression} {label} {probability:.2f}", flush=True)
