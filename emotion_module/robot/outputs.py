"""The ports that anyone may read. Nothing is made for one that nobody does."""

from emotion_module.config.settings import Settings
from emotion_module.display.overlay import draw_overlay
from emotion_module.results import Event, Result
from emotion_module.robot.gaze import Gaze, Seen
from emotion_module.robot.messages import to_pairs
from emotion_module.robot.ports import Frame, Network, Stamp


class Outputs:
    def __init__(self, network: Network, settings: Settings) -> None:
        self._emotions = network.open_message_output(settings.port("emotion:o"))
        self._events = network.open_event_output(settings.port("events:o"))
        self._view = network.open_image_output(settings.port("image:o"))
        self.gaze = Gaze(network, settings.port("gaze:o"))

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
            self._emotions.write(to_pairs(result.to_dict(frame.sender, number, time)), stamp)
        face = result.attended_face
        self.gaze.seen = Seen(face.box, frame.image.shape, settings.eye, stamp) if face else None
        if self._view.connections:
            self._view.write(draw_overlay(frame.image, result), stamp)

    def announce(self, event: Event, time: float, stamp: Stamp | None) -> None:
        if self._events.connections:
            self._events.write(to_pairs(event | {"time": round(time, 6)}), stamp)
