"""What the pipeline needs of a recogniser."""

from typing import Protocol

from emotion_module.core.arrays import Image
from emotion_module.results import Reading
from emotion_module.vision.pose import Head, Pose


class FaceReader(Protocol):
    """Reads one person's frames in order. It knows nothing of their rest, and decides nothing."""

    def read(self, frame: Image, pose: Pose, time: float, head: Head) -> Reading:
        """The first frame is read as a still."""

    def note(self, frame: Image, pose: Pose, time: float) -> None:
        """For a frame that is not read, but whose movement counts at the next reading."""


class Recognizer(Protocol):
    def new_reader(self) -> FaceReader: ...
