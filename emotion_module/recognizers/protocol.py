"""What the pipeline needs of a recogniser."""

from typing import Protocol

from emotion_module.config.settings import Settings
from emotion_module.core.arrays import Image
from emotion_module.results import Reading
from emotion_module.vision.pose import Pose


class FaceReader(Protocol):
    """Reads one person, and holds all that is known of them."""

    def read(self, frame: Image, pose: Pose, time: float, settings: Settings) -> Reading:
        """The first frame is read as a still."""

    def calibrate(self) -> None:
        """Takes what the face shows from now on as its rest."""


class Recognizer(Protocol):
    def new_reader(self) -> FaceReader: ...
