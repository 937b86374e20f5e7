"""Whether the pixels at a face have changed since it was last looked at."""

import cv2

from emotion_module.core.arrays import Image
from emotion_module.vision.crops import to_grey
from emotion_module.vision.pose import Pose

CELLS = 16  # across the face; an eye fills two
# The most that a cell may change, in deviations of the face, times the seconds since the look.
# So a sudden smile is seen at once, and a drift a frame or two later. A blink needs the finer one.
TOLERANCE, FINE_TOLERANCE, OLDEST = 0.06, 0.009, 0.1
HEAD = 1.5  # face sizes; with the hair, ears and neck
# The mean change of a head's cells, in deviations. An expression makes less, and another head more.
SAME_HEAD = 0.25


class _Patch:
    """Made at a look, and asked about the same pixels of later frames."""

    def __init__(self, frame: Image, pose: Pose) -> None:
        x, y, width, height = pose.box(frame.shape)
        self._place = slice(y, y + height), slice(x, x + width)
        self._cells = self._cells_of(frame)
        self.deviation = cv2.meanStdDev(self._cells)[1].item()

    def change(self, frame: Image, norm: int) -> float:
        return cv2.norm(self._cells_of(frame), self._cells, norm)

    def _cells_of(self, frame: Image) -> Image:
        # Two steps, because averaging is fast only by a factor of two.
        grey = to_grey(cv2.resize(frame[self._place], (2 * CELLS, 2 * CELLS)))
        return cv2.resize(grey, (CELLS, CELLS), interpolation=cv2.INTER_AREA)


class Stillness:
    """Whether a face has changed too little to be worth another look."""

    def __init__(self, frame: Image, pose: Pose, now: float, is_fine: bool) -> None:
        self._face, self._time = _Patch(frame, pose), now
        self._limit = (FINE_TOLERANCE if is_fine else TOLERANCE) * self._face.deviation

    def holds(self, frame: Image, now: float) -> bool:
        return min(now - self._time, OLDEST) * self._face.change(frame, cv2.NORM_INF) < self._limit


class Outline:
    """Whether the same head is still in its place. Brows that shoot up can fool all else."""

    def __init__(self, frame: Image, pose: Pose) -> None:
        self._head = _Patch(frame, pose._replace(size=HEAD * pose.size))

    def holds(self, frame: Image) -> bool:
        return self._head.change(frame, cv2.NORM_L1) < SAME_HEAD * CELLS**2 * self._head.deviation
