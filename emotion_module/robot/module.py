"""The module itself, on any network: receive, recognise, publish."""

import logging
import threading
from collections.abc import Callable
from typing import Any

from emotion_module.config.settings import Settings
from emotion_module.display.overlay import draw_overlay
from emotion_module.errors import UserError
from emotion_module.labels import NEUTRAL_FACE
from emotion_module.pipeline import Pipeline
from emotion_module.results import Result
from emotion_module.robot.faces.icub import FaceClient
from emotion_module.robot.frame_stats import FrameClock, FrameStats
from emotion_module.robot.gaze import GazeTargets
from emotion_module.robot.links import Link
from emotion_module.robot.messages import to_pairs
from emotion_module.robot.ports import Frame, Network, Stamp

NOBODY = Result([], None, NEUTRAL_FACE)

log = logging.getLogger(__name__)


class EmotionModule:
    """`step` runs on the main thread; commands and `chores` may run on others."""

    def __init__(self, network: Network, pipeline: Pipeline) -> None:
        self._network, self._pipeline = network, pipeline
        port = pipeline.settings.port
        self._camera = network.open_image_input(port("image:i"))
        self._face_port = network.open_command_output(port("face:o"))
        self._emotions = network.open_message_output(port("emotion:o"))
        self._view = network.open_image_output(port("image:o"))
        self._gaze = network.open_message_output(port("gaze:o"))
        self.face = FaceClient(self._face_port)
        self.face.show(NEUTRAL_FACE, self.settings.eyelids)
        self._camera_link = Link(network, self._note_new_camera)
        self._face_link = Link(network, self.face.send_again, self.face.left_neutral)
        self._lock = threading.Lock()
        self._stats, self._clock, self._targets = FrameStats(), FrameClock(), GazeTargets()
        self._camera.paused = not self.settings.autostart
        self._camera_since = network.now()
        self._face_is_frozen = False
        self._complaint = ""
        self.latest = NOBODY
        self.quitting = False

    @property
    def settings(self) -> Settings:
        return self._pipeline.settings

    @property
    def chores(self) -> list[Callable[[], None]]:
        """To be called about once a second. Each may wait on a peer of its own."""
        return [self._network.stay_registered, self._keep_camera, self._keep_face]

    def step(self, timeout: float) -> None:
        frame = self._camera.read(timeout)
        with self._lock:
            if frame is not None and not self._camera.paused:
                self._process(frame)
            elif self.latest is not NOBODY and self._silence() > self.settings.camera_timeout:
                self._forget()

    def set_running(self, running: bool) -> None:
        with self._lock:
            self._camera.paused = self.quitting or not running
            if not running:
                self._forget()

    def quit(self) -> None:
        self.quitting = True
        self.set_running(False)

    def reset(self) -> None:
        with self._lock:
            self._forget()

    def calibrate(self) -> None:
        with self._lock:
            if not self.settings.baseline:
                raise UserError("the baseline is off; 'set baseline true' first")
            if not self._pipeline.calibrate():
                raise UserError("no face is in view")

    def configure(self, key: str, value: Any) -> None:
        with self._lock:
            self._pipeline.configure(**{key: value})
            self.face.show(self.face.expression, self.settings.eyelids)

    def status(self) -> dict[str, Any]:
        with self._lock:
            fps, latency = self._stats.fps_and_latency_ms(self._network.now())
            report = {
                "state": "stopped" if self._camera.paused else "running",
                "frames": self._stats.frames,
                "dropped": self._camera.dropped,
                "fps": fps,
                "latency_ms": latency,
                "faces": len(self.latest.faces),
            }
        face = "silent" if self._face_is_frozen else "connected"
        face = face if self._face_port.connections else "disconnected"
        return {**report, "camera": self._camera_state(), "face": face}

    def _process(self, frame: Frame) -> None:
        if frame.sender == self.settings.port("image:o"):
            self._pass_over(frame, "they are the module's own")
            return
        time = self._clock.time_of(frame)
        try:
            result = self._pipeline.process(frame.image, time)
        except UserError as error:
            self._pass_over(frame, str(error))
            self._forget()
            return
        self.latest = result
        self.face.show(result.expression, self.settings.eyelids)
        self._publish(frame, result, time)
        self._stats.count(frame, self._network.now())

    def _pass_over(self, frame: Frame, reason: str) -> None:
        if reason != self._complaint:
            log.warning("ignoring frames from %s: %s", frame.sender, reason)
        self._complaint = reason
        self._camera.dropped += 1

    def _publish(self, frame: Frame, result: Result, time: float) -> None:
        stamp = frame.stamp or Stamp(self._stats.frames, time)
        if self._emotions.connections:
            record = result.to_dict(frame.sender, self._stats.frames, time)
            self._emotions.write(to_pairs(record), stamp)
        if (face := result.attended_face) and self._gaze.connections:
            now = self._network.now()
            if target := self._targets.next(face, frame.image.shape, self.settings.eye, now):
                self._gaze.write(target, stamp)
        if self._view.connections:
            self._view.write(draw_overlay(frame.image, result), stamp)

    def _forget(self) -> None:
        self._pipeline.reset(keep_counting=True)
        self.latest = NOBODY
        self.face.show(NEUTRAL_FACE, self.settings.eyelids)

    def _silence(self) -> float:
        return self._network.now() - (self._camera.last_arrival or 0.0)

    def _note_new_camera(self) -> None:
        self._camera_since = self._network.now()

    def _camera_state(self) -> str:
        if not self._camera.connections:
            return "disconnected"
        quiet = min(self._silence(), self._network.now() - self._camera_since)
        return "silent" if quiet > self.settings.camera_timeout else "connected"

    def _keep_camera(self) -> None:
        settings, state = self.settings, self._camera_state()
        if state == "disconnected":
            self._note_new_camera()
            self._camera_link.disown()
        camera = settings.peer("camera")
        route = (camera, settings.port("image:i"), settings.carrier) if camera else None
        # A camera that someone connected by hand is not joined by a second one.
        in_doubt = state == "disconnected" or (state == "silent" and self._camera_link.is_ours)
        self._camera_link.keep(route, self._camera.connections, in_doubt)

    def _keep_face(self) -> None:
        face = self.settings.peer("face")
        # With no acknowledgements to wait for, a frozen face finds every command when it thaws.
        route = (self.settings.port("face:o"), face, "fast_tcp") if face else None
        # With other readers connected too, the count does not say whether the face is.
        in_doubt = (
            self._face_port.connections != 1 or not self._face_link.is_ours or self._face_is_frozen
        )
        self._face_link.keep(route, self._face_port.connections, in_doubt)
        # A face that a restarted name server has forgotten cannot be asked, and still works.
        askable = face and self._face_link.is_ours and self._network.is_registered(face)
        self._face_is_frozen = bool(face and askable and not self._network.exists(face))
