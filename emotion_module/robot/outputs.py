"""The ports that anyone may read. Nothing is made for one that nobody does."""

from emotion_module.config.settings import Settings
from emotion_module.display.overlay import draw_overlay
from emotion_module.results import Event, Result
from emotion_module.robot.gaze import GazeTargets
from emotion_module.robot.messages import to_pairs
from emotion_module.robot.ports import Frame, Network, Stamp


class Outputs:
    def __init__(self, network: Network, settings: Settings) -> None:
        self._network = network
        self._emotions = network.open_message_output(settings.port("emotion:o"))
        self._events = network.open_event_output(settings.port("events:o"))
        self._view = network.open_image_output(settings.port("image:o"))
        self._gaze = network.open_message_output(settings.port("gaze:o"))
        self._targets = GazeTargets()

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
        if (face := result.attended_face) and self._gaze.connections:
            now = self._network.now()
            if target := self._targets.next(face, frame.image.shape, settings.eye, now):
                self._gaze.write(target, stamp)
        if self._view.connections:
            self._view.write(draw_overlay(frame.image, result), stamp)

    def announce(self, event: Event, time: float, stamp: Stamp | None) -> None:
        if self._events.connections:
            self._events.write(to_pairs(event | {"time": round(time, 6)}), stamp)
