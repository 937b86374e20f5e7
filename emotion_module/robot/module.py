"""The module itself, on any network: receive, recognise, publish."""

import logging
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from time import time as wall_time
from typing import Any

from emotion_module import __version__
from emotion_module.config.settings import Settings
from emotion_module.errors import UserError
from emotion_module.labels import NEUTRAL_FACE
from emotion_module.pipeline import Pipeline
from emotion_module.results import Event, Result
from emotion_module.robot import gaze
from emotion_module.robot.face_driver import FaceDriver
from emotion_module.robot.faces import FACES
from emotion_module.robot.frame_stats import FrameClock, FrameStats
from emotion_module.robot.messages import as_typed
from emotion_module.robot.outputs import Outputs
from emotion_module.robot.peers import Peers
from emotion_module.robot.ports import Frame, Network, Stamp
from emotion_module.study.logbook import Logbook
from emotion_module.study.session_log import When

log = logging.getLogger(__name__)


class EmotionModule:
    """`step` runs on the main thread; commands and `chores` may run on others."""

    def __init__(self, network: Network, pipeline: Pipeline) -> None:
        self._network, self._pipeline = network, pipeline
        self._logbook = Logbook(self.settings.path("log_folder"))
        self._camera = network.open_image_input(self.settings.port("image:i"))
        commands = network.open_command_output(self.settings.port("face:o"))
        self.face = FaceDriver(commands, FACES[self.settings.face_type]())
        self._own_view = network.full_name(self.settings.port("image:o"))
        self._outputs = Outputs(network, self.settings)
        self._peers = Peers(network, lambda: self.settings, self._camera, self.face)
        self._lock, self._session_lock = threading.Lock(), threading.Lock()
        self._stats, self._clock = FrameStats(), FrameClock(network.now())
        self._stamp: Stamp | None = None  # of the latest frame, until the camera falls silent
        self._states = {"camera": "disconnected", "face": "disconnected"}  # as last announced
        self._sender = self._complaint = ""
        self.latest = Result([], None, NEUTRAL_FACE)
        self.quitting = False
        self.set_running(self.settings.autostart)

    @property
    def settings(self) -> Settings:
        return self._pipeline.settings

    @property
    def chores(self) -> list[tuple[Callable[[], None], float]]:
        """With the seconds between calls. Each may wait on a peer of its own."""
        return [
            (self._network.stay_registered, 1.0),
            (self._peers.keep_camera, 1.0),
            (self._peers.keep_face, 1.0),
            (self._announce_states, 0.5),
            (self._outputs.gaze.send, gaze.PERIOD),
        ]

    def step(self, timeout: float) -> None:
        frame = self._camera.read(timeout)
        with self._lock:
            if frame is None or self._camera.paused or not self._process(frame):
                if self._clock.silence(self._network.now()) > self.settings.camera_timeout:
                    self._lose_sight()
                self._catch_up()

    def set_running(self, running: bool) -> None:
        with self._command():
            was_paused, self._camera.paused = self._camera.paused, self.quitting or not running
            if self._camera.paused:
                self._lose_sight()
            if was_paused or self._camera.paused:
                self._show(None)

    def quit(self) -> None:
        self.quitting = True
        self.set_running(False)

    def close(self) -> None:
        self.quit()
        if self._logbook.open:
            self.stop_session()

    def reset(self) -> None:
        with self._command():
            self._pipeline.reset(keep_counting=True)
            self._lose_sight()

    def calibrate(self) -> None:
        with self._command({"event": "calibrate"}):
            if not self.settings.baseline:
                raise UserError("the baseline is off; 'set baseline true' first")
            if self._camera.paused:
                raise UserError("the module is stopped; send 'start' first")
            if not self._pipeline.calibrate():
                raise UserError("no face is in view")

    def configure(self, key: str, value: Any) -> None:
        event = {"event": "setting", "key": key, "value": as_typed(value)}
        with self._command(event):
            self._pipeline.configure(**{key: value})
            if key in self._pipeline.fingerprints:
                event["text"] = f"sha256 {self._pipeline.fingerprints[key]}"

    def replay(self, port: str | None) -> None:
        if port and not self._network.exists(port):
            raise UserError(f"{port} does not answer")
        with self._command({"event": "setting", "key": "replay", "value": port}):
            self._peers.stand_in = port

    def mark(self, text: str) -> None:
        with self._command({"event": "mark", "text": text}):
            pass

    def show(self, expression: str | None) -> None:
        with self._command({"event": "setting", "key": "show", "value": expression or "auto"}):
            self._show(expression)

    def attend(self, person: int | None) -> None:
        with self._command({"event": "setting", "key": "attend", "value": person or "auto"}):
            self._pipeline.attend(person)

    def start_session(self, participant: str, condition: str) -> Path:
        # The disk is used outside the frames' lock.
        with self._session_lock:
            session = self._logbook.prepare(participant, condition, self._about())
            self._announce_states()
            with self._lock:
                self._pipeline.set_session(True)
                when = self._catch_up()
                session.begin(when.time)
                self._logbook.open = session
                start = {"event": "session", "state": "started", "text": session.folder.name}
                self._announce([start | {"expression": self.latest.expression}], when)
                for peer, state in self._states.items():
                    session.add_event(when, {"event": peer, "state": state})
        return session.folder

    def stop_session(self) -> Path:
        with self._session_lock:
            if (session := self._logbook.open) is None:
                raise UserError("no session is open")
            with self._command():
                self._announce([{"event": "session", "state": "stopped"}], self._catch_up())
                self._logbook.open = None
                self._pipeline.set_session(False)
                self._show(None)
        session.end()
        return session.folder

    def status(self) -> dict[str, Any]:
        states = self._peers.states()
        with self._lock:
            fps, latency = self._stats.fps_and_latency_ms(self._network.now())
            session, holds = self._logbook.open, self._pipeline.holds
            return {
                "state": "stopped" if self._camera.paused else "running",
                "frames": self._stats.frames,
                "dropped": self._camera.dropped,
                "fps": fps,
                "latency_ms": latency,
                "faces": len(self.latest.faces),
                **states,
                "session": session and session.folder.name,
                "log": self._logbook.state,
                "participant": holds.participant,
                "attend": holds.attend or "auto",
                "show": holds.show or "auto",
            }

    @contextmanager
    def _command(self, *events: Event) -> Iterator[None]:
        """Its effects go out at once, after its own events, unless it fails."""
        with self._lock:
            yield
            self._catch_up(*events)

    def _process(self, frame: Frame) -> bool:
        if frame.sender == self._own_view:
            return self._pass_over(frame, "they are the module's own")
        # Two cameras at once are one stream, or everyone would leave at every frame.
        if frame.sender != self._sender and self._camera.connections == 1:
            self._lose_sight()
        self._sender, time = frame.sender, self._clock.time_of(frame)
        try:
            result = self._pipeline.process(frame.image, time)
        except UserError as error:
            self._lose_sight()
            return self._pass_over(frame, str(error))
        number, since_first = self._stats.frames, self._clock.since_first_frame(time)
        self.latest, self._stamp = result, frame.stamp or Stamp(number, since_first)
        self.face.show(result.expression, self.settings.eyelids, self._stamp)
        self._outputs.publish(frame, result, number, since_first, self._stamp, self.settings)
        now = self._network.now()
        when = When(time, wall_time() - (now - frame.arrival), frame.stamp)
        self._announce(result.events, when)
        if self._logbook.open:
            self._logbook.open.add_frame(when, result, self._pipeline.holds.participant)
        self._stats.count(frame, now)
        return True

    def _pass_over(self, frame: Frame, reason: str) -> bool:
        if reason != self._complaint:
            log.warning("ignoring frames from %s: %s", frame.sender, reason)
        self._complaint = reason
        self._camera.dropped += 1
        return False

    def _catch_up(self, *own_events: Event) -> When:
        """Brings the robot's face and the events up to now, with no frame."""
        when = When(self._clock.time_at(self._network.now()), wall_time(), self._stamp)
        expression, events = self._pipeline.wait(when.time)
        self.latest = replace(self.latest, expression=expression)
        self.face.show(expression, self.settings.eyelids, self._stamp)
        self._outputs.since_last_frame += events
        self._announce([*own_events, *events], when)
        return when

    def _announce(self, events: list[Event], when: When) -> None:
        for event in events:
            self._outputs.announce(event, self._clock.since_first_frame(when.time), self._stamp)
            if self._logbook.open:
                self._logbook.open.add_event(when, event)

    def _announce_states(self) -> None:
        states = self._peers.states()
        with self._lock:
            if changes := [(peer, s) for peer, s in states.items() if s != self._states[peer]]:
                self._states = states
                self._catch_up(*({"event": peer, "state": state} for peer, state in changes))

    def _show(self, expression: str | None) -> None:
        """A stopped robot is neutral in every condition, unless its face is held."""
        is_off = self.quitting or (self._camera.paused and not expression)
        self._pipeline.show(NEUTRAL_FACE if is_off else expression)

    def _lose_sight(self) -> None:
        self._pipeline.lose_sight()
        self.latest = Result([], None, self.latest.expression)
        self._stamp = self._outputs.gaze.seen = None

    def _about(self) -> dict[str, Any]:
        with self._lock:
            return {
                "software": f"emotion-module {__version__}",
                "settings": self.settings.values(),
                "sha256": self._pipeline.fingerprints,
                "show": self._pipeline.holds.show or "auto",
            }
