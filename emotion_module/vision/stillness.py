"""Whether a face has changed enough to be worth another look."""

import cv2

from emotion_module.core.arrays import Image
from emotion_module.vision.crops import to_grey
from emotion_module.vision.pose import Pose

CELLS = 16  # across the face; an eye fills two
# The most that a cell may change, in deviations of the face, times the seconds since the look.
# So a sudden smile is seen at once, and a drift a frame or two later. A blink needs the finer one.
TOLERANCE, FINE_TOLERANCE, OLDEST = 0.06, 0.009, 0.1


class Stillness:
    """Made at a look, and asked about the same pixels of later frames."""

    def __init__(self, frame: Image, pose: Pose, now: float, is_fine: bool) -> None:
        x, y, width, height = pose.box(frame.shape)
        self._place, self._time = (slice(y, y + height), slice(x, x + width)), now
        self._cells = self._cells_of(frame)
        self._limit = (FINE_TOLERANCE if is_fine else TOLERANCE) * cv2.meanStdDev(self._cells)[
            1
        ].item()

    def holds(self, frame: Image, now: float) -> bool:
        change = cv2.norm(self._cells_of(frame), self._cells, cv2.NORM_INF)
        return min(now - self._time, OLDEST) * change < self._limit

    def _cells_of(self, frame: Image) -> Image:
        # Two steps, because averaging is fast only by a factor of two.
        grey = to_grey(cv2.resize(frame[self._place], (2 * CELLS, 2 * CELLS)))
        return cv2.resize(grey, (CELLS, CELLS), interpolation=cv2.INTER_AREA)
