"""A simulated camera: photographs made into footage, with sway, tilt and sensor noise."""

import math
from collections.abc import Iterable
from typing import NamedTuple

import cv2
import numpy as np

from emotion_module.core.arrays import Image

NOISE_FRAMES = 7


class Placement(NamedTuple):
    """A picture's centre in the frame, its height there in pixels, and its tilt in degrees."""

    picture: Image
    x: float
    y: float
    height: float
    tilt: float = 0.0


class SimulatedCamera:
    def __init__(
        self, width: int = 640, height: int = 480, noise: float = 3.0, seed: int = 0
    ) -> None:
        self.width, self.height = width, height
        self._rng = np.random.default_rng(seed)
        shape = (NOISE_FRAMES, height, width, 3)
        self._noise = (noise * self._rng.standard_normal(shape, np.float32)).round().astype(np.int8)
        self._phases = self._rng.uniform(0, 2 * math.pi, 3)
        self.background = np.full((height, width, 3), 150, np.uint8)

    def swaying(self, picture: Image, time: float, share: float = 0.8) -> Placement:
        """In the middle, at this share of the frame's height, and moving as a person at rest."""
        across, down, turn = np.sin(np.array((1.3, 0.9, 0.7)) * time + self._phases)
        height = share * self.height
        x, y = self.width / 2 + 0.03 * height * across, self.height / 2 + 0.015 * height * down
        return Placement(picture, x, y, height, 3 * turn)

    def shoot(self, placements: Iterable[Placement], light: float = 1.0) -> Image:
        """Later placements stand in front of earlier ones."""
        frame = self.background.copy()
        for picture, x, y, height, tilt in placements:
            while len(picture) > 1.5 * height:
                picture = cv2.pyrDown(picture)
            centre = picture.shape[1] / 2, picture.shape[0] / 2
            matrix = cv2.getRotationMatrix2D(centre, -tilt, height / len(picture))
            matrix[:, 2] += (x - centre[0], y - centre[1])
            size = (self.width, self.height)
            cv2.warpAffine(picture, matrix, size, frame, borderMode=cv2.BORDER_TRANSPARENT)
        noise = self._noise[self._rng.integers(NOISE_FRAMES)]
        return cv2.addWeighted(frame, light, noise, 1, 0, dtype=cv2.CV_8U)
