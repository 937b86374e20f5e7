"""A simple sign of speech: the mouth's pixels change more than the rest of the face's."""

import cv2
import numpy as np

from emotion_module.core.arrays import Image
from emotion_module.vision.crops import Region, standardise
from emotion_module.vision.history import CropHistory
from emotion_module.vision.pose import Pose

REGION = Region(24, 24, 1.0, 0.05)
MOUTH, CHEEKS = np.s_[15:22, 7:17], np.s_[9:15, 4:20]
# Noise, light and a shaking crop change the cheeks and the nose too.
CHEEK_FACTOR, LEAST_CHANGE = 1.5, 0.03


class MouthWatcher:
    def __init__(self) -> None:
        self._history = CropHistory(REGION)

    def note(self, frame: Image, pose: Pose, time: float) -> None:
        self._history.add(frame, pose, time)

    def moves(self, frame: Image, pose: Pose, time: float) -> bool:
        self.note(frame, pose, time)
        oldest, before, _, now = self._history.frames()
        before = oldest if before is now else before
        change = cv2.absdiff(standardise(before), standardise(now))
        return (
            cv2.mean(change[MOUTH])[0] > CHEEK_FACTOR * cv2.mean(change[CHEEKS])[0] + LEAST_CHANGE
        )
