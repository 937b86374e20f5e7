"""The ports that anyone may read. Nothing is made for one that nobody does."""

from collections import deque

from emotion_module.config.settings import Settings
from emotion_module.display.overlay import draw_overlay
from emotion_module.results import Event, Face, Result
from emotion_module.robot.gaze import Gaze, Seen
from emotion_module.robot.messages import to_pairs
from emotion_module.robot.ports import Frame, Lasting, Network, Stamp

MOST_CARRIED = 200  # events; a camera may stay away for days


class Outputs:
    def __init__(self, network: Network, settings: Settings) -> None:
        self._emotions = network.open_message_output(settings.port("emotion:o"))
        self._events = network.open_event_output(settings.port("events:o"))
        self._view = network.open_image_output(settings.port("image:o"))
        self.gaze = Gaze(network, settings.port("gaze:o"))
        self._last_sent: list[tuple[Face, Lasting]] = []
        self.since_last_frame: deque[Event] = deque(maxlen=MOST_CARRIED)

    def publish(
        self,
        frame: Frame,
        result: Result,
        number: int,
        time: float,
        stamp: Stamp,
        settings: Settings,
    ) -> None:
        if self._emotions.connections:
            events = [*self.since_last_frame, *result.events]
            faceless = Result([], result.attended, result.expression, events)
            record = faceless.to_dict(frame.sender, number, time)
            self._last_sent = [(face, self._pairs_of(face)) for face in result.faces]
            record["faces"] = [pairs for _, pairs in self._last_sent]
            self._emotions.write(to_pairs(record), stamp)
        self.since_last_frame.clear()
        face = result.attended_face
        self.gaze.seen = Seen(face.box, frame.image.shape, settings.eye, stamp) if face else None
        if self._view.connections:
            self._view.write(draw_overlay(frame.image, result), stamp)

    def _pairs_of(self, face: Face) -> Lasting:
        """A face that was not read again is the same object as before."""
        known = (pairs for sent, pairs in self._last_sent if sent is face)
        return next(known, None) or Lasting(to_pairs(face.to_dict()))

    def announce(self, event: Event, time: float, stamp: Stamp | None) -> None:
        if self._events.connections:
            self._events.write(to_pairs(event | {"time": round(time, 6)}), stamp)
