"""A small network that finds faces of any skin, turned or masked, at each halving of a frame."""

import math
from collections.abc import Iterator
from pathlib import Path

import cv2
import numpy as np

from emotion_module.core.arrays import Array, Image
from emotion_module.core.model_file import ModelFile
from emotion_module.vision.crops import Region, crop, halve
from emotion_module.vision.pose import Pose

STRIDE = 4  # pixels from one of the network's answers to the next
SIZES, MIDDLE_SIZE = (13.0, 30.0), 20.0  # of the faces that it knows, in its own pixels
SMALLEST_AS = 14.0  # the smallest face wanted is scaled to this
CLOSER = 0.72  # between two halvings
LOCAL_MEAN = 17  # pixels
PROPOSE_ABOVE = -1.0  # log-odds
MOST_PROPOSALS = 128
CLOSE_UP = Region(40, 40, 40 / MIDDLE_SIZE)
# The offset keeps the noise of black pixels from being blown up.
_LOGARITHM = np.log(np.arange(256, dtype=np.float32) + 6)
_NEIGHBOURS = np.ones((3, 3), np.uint8)


def local_contrast(grey: Image) -> Array:
    """Log brightness less its local mean, which skin colour and exposure barely change."""
    brightness = cv2.LUT(grey, _LOGARITHM)
    return brightness - cv2.blur(brightness, (LOCAL_MEAN, LOCAL_MEAN))


class LearnedDetector:
    pass_seconds = (0.13, 0.75)

    def __init__(self, path: Path, propose_above: float = PROPOSE_ABOVE) -> None:
        self._model, self.propose_above = ModelFile(path, "detector"), propose_above

    def in_still(self, image: Image, smallest: float) -> Iterator[Pose]:
        """A lone image gets no later frame, so it gets a second, closer look."""
        yield from self.new_search(image.shape, smallest).first_look(image)
        closer = self.new_search(image.shape, CLOSER * smallest).first_look(image)
        yield from (pose for pose in closer if pose.size > CLOSER * smallest)

    def new_search(self, shape: tuple[int, ...], smallest: float) -> "PyramidSearch":
        return PyramidSearch(self, shape, smallest)

    def support(self, image: Image, pose: Pose) -> float:
        scores = self.cells(local_contrast(crop(image, pose, CLOSE_UP)))[0]
        middle = len(scores) // 2
        return float(scores[middle - 1 : middle + 2, middle - 1 : middle + 2].max())

    def cells(self, contrast: Array) -> Array:
        """Five planes: the score, and the face's offset, log size and tilt."""
        return self._model.run(["cells"], {"image": contrast[None, None]})[0][0]


class PyramidSearch:
    """Lays the halvings of a frame side by side, so that one run of the network sees them all."""

    def __init__(self, detector: LearnedDetector, shape: tuple[int, ...], smallest: float) -> None:
        self._detector, self._credit = detector, 0.0
        height, width = shape[:2]
        columns = max(round(width * SMALLEST_AS / smallest), 1)
        self._step = width / columns
        rows = max(round(height / self._step), 1)
        self._whole = Pose(width / 2, rows * self._step / 2, width), Region(columns, rows, 1.0)
        self._corners: list[tuple[int, int]] = []  # each halving's top and left
        top = left = bottom = right = 0
        while min(rows, columns) >= SIZES[0]:
            self._corners.append((top, left))
            bottom, right = max(bottom, top + rows), max(right, left + columns)
            top, left = (top, _after(left + columns)) if top else (_after(rows), 0)
            rows, columns = rows // 2, columns // 2
        self._canvas = np.zeros((bottom, right), np.float32)

    def first_look(self, frame: Image) -> list[Pose]:
        """The surest first."""
        if not self._corners:
            return []
        grey = crop(frame, *self._whole)
        for top, left in self._corners:
            self._canvas[top : top + len(grey), left : left + grey.shape[1]] = local_contrast(grey)
            grey = halve(grey)
        cells = self._detector.cells(self._canvas)
        scores = cells[0]
        peaks = scores >= np.maximum(cv2.dilate(scores, _NEIGHBOURS), self._detector.propose_above)
        best = np.argwhere(peaks)[np.argsort(-scores[peaks])[:MOST_PROPOSALS]].tolist()
        return [self._pose(row, column, cells[1:, row, column].tolist()) for row, column in best]

    def advance(self, frame: Image, passes: float) -> list[Pose]:
        self._credit += passes
        if self._credit < 1:
            return []
        self._credit %= 1
        return self.first_look(frame)

    def look_everywhere_again(self) -> None:
        """Every pass is a whole one."""

    def _pose(self, row: int, column: int, answer: list[float]) -> Pose:
        right, down, growth, roll = answer
        y, x, size = STRIDE * row + 0.5, STRIDE * column + 0.5, MIDDLE_SIZE * math.exp(growth)
        level = sum(top <= y and left <= x for top, left in self._corners) - 1
        (top, left), step = self._corners[level], self._step * 2**level
        x, y = x - left + right * size, y - top + down * size
        return Pose(x * step, y * step, size * step, roll)


def _after(edge: int) -> int:
    """Where the next halving may start: on a cell, and with a gap."""
    return STRIDE * (math.ceil(edge / STRIDE) + 1)
