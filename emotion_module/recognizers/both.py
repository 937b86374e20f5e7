"""The CCCNN's probabilities, with the action units and landmarks beside them."""

from dataclasses import dataclass, replace

from emotion_module.core.arrays import Image
from emotion_module.recognizers.protocol import FaceReader, Recognizer
from emotion_module.results import Reading
from emotion_module.vision.pose import Head, Pose


@dataclass(frozen=True)
class BothReader:
    cccnn: FaceReader
    facs: FaceReader

    def read(self, frame: Image, pose: Pose, time: float, head: Head) -> Reading:
        seen, explained = (each.read(frame, pose, time, head) for each in (self.cccnn, self.facs))
        return replace(
            seen,
            action_units=explained.action_units,
            unit_intensities=explained.unit_intensities,
            landmarks=explained.landmarks,
            is_fleeting=explained.is_fleeting,
        )

    def note(self, frame: Image, pose: Pose, time: float) -> None:
        self.cccnn.note(frame, pose, time)


@dataclass(frozen=True)
class BothRecognizer:
    cccnn: Recognizer
    facs: Recognizer

    def new_reader(self) -> BothReader:
        return BothReader(self.cccnn.new_reader(), self.facs.new_reader())
