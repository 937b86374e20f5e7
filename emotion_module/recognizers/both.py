"""The CCCNN's probabilities, with the action units and landmarks beside them."""

from dataclasses import dataclass, replace

from emotion_module.core.arrays import Image
from emotion_module.recognizers.protocol import FaceReader, Recognizer
from emotion_module.results import Reading
from emotion_module.vision.pose import Pose


@dataclass(frozen=True)
class BothReader:
    cccnn: FaceReader
    facs: FaceReader

    def read(self, frame: Image, pose: Pose, time: float) -> Reading:
        seen, explained = self.cccnn.read(frame, pose, time), self.facs.read(frame, pose, time)
        return replace(seen, action_units=explained.action_units, landmarks=explained.landmarks)


@dataclass(frozen=True)
class BothRecognizer:
    cccnn: Recognizer
    facs: Recognizer

    def new_reader(self) -> BothReader:
        return BothReader(self.cccnn.new_reader(), self.facs.new_reader())
