"""The one cropping and normalising path, shared by training and by every live interface."""

import math
from typing import NamedTuple

import cv2
import numpy as np

from emotion_module.core.arrays import Array, Image
from emotion_module.vision.pose import Pose

# Bilinear sampling aliases beyond this many source pixels for each output pixel.
MAX_SAMPLING_STEP = 1.7
# In grey levels. Keeps a flat patch from being stretched into noise.
CONTRAST_FLOOR = 1.0
# In deviations of the middle of a face. Teeth and eyes stay below it; a window behind does not.
BRIGHTEST_SKIN = 4.0


class Region(NamedTuple):
    """A window on a face: its pixels, then its width and downward offset in face sizes."""

    columns: int
    rows: int
    width: float
    down: float = 0.0

    @property
    def middle(self) -> Pose:
        """The face's pose in the window itself."""
        size = self.columns / self.width
        return Pose(self.columns / 2, self.rows / 2 - self.down * size, size)

    def to_image(self, pose: Pose) -> Array:
        """The 2x3 map from this window's coordinates to the image's."""
        cos, sin, x, y = self.placement(pose)
        return np.array(((cos, -sin, x), (sin, cos, y)))

    def placement(self, pose: Pose) -> tuple[float, float, float, float]:
        """In the image: the step from one column to the next, then the window's first corner."""
        step = pose.size * self.width / self.columns
        cos, sin = step * math.cos(pose.roll), step * math.sin(pose.roll)
        left, up = self.columns / 2, self.rows / 2 - self.down * self.columns / self.width
        return cos, sin, pose.x - cos * left + sin * up, pose.y - sin * left - cos * up


def to_grey(image: Image) -> Image:
    return image if image.ndim == 2 else cv2.cvtColor(image, cv2.COLOR_RGB2GRAY)


def halve(grey: Image) -> Image:
    rows, columns = grey.shape[0] // 2, grey.shape[1] // 2
    return cv2.resize(
        grey[: 2 * rows, : 2 * columns], (columns, rows), interpolation=cv2.INTER_AREA
    )


def crop(image: Image, pose: Pose, region: Region, border: int = cv2.BORDER_REPLICATE) -> Image:
    """The region, grey and upright. Only the pixels under it are converted."""
    height, width = image.shape[:2]
    cos, sin, x, y = region.placement(pose)
    step = math.hypot(cos, sin)
    centre_x = x + (cos * region.columns - sin * region.rows) / 2
    centre_y = y + (sin * region.columns + cos * region.rows) / 2
    reach_x = (abs(cos) * region.columns + abs(sin) * region.rows) / 2 + 2 * step + 2
    reach_y = (abs(sin) * region.columns + abs(cos) * region.rows) / 2 + 2 * step + 2
    left = min(max(int(centre_x - reach_x), 0), width - 1)
    top = min(max(int(centre_y - reach_y), 0), height - 1)
    right, bottom = max(int(centre_x + reach_x), left + 1), max(int(centre_y + reach_y), top + 1)
    grey = to_grey(image[top:bottom, left:right])
    scale = 1.0
    while step * scale > MAX_SAMPLING_STEP and min(grey.shape) > 1:
        grey, scale = halve(grey), scale / 2
    cos, sin = cos * scale, sin * scale
    # OpenCV puts whole coordinates at pixel centres, and a Pose puts them at pixel corners.
    x = (x - left) * scale + (cos - sin - 1) / 2
    y = (y - top) * scale + (sin + cos - 1) / 2
    return cv2.warpAffine(
        grey,
        np.array(((cos, -sin, x), (sin, cos, y))),
        (region.columns, region.rows),
        flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP,
        borderMode=border,
    )


def standardise(grey: Image) -> Array:
    """Float32 with zero mean and unit deviation, which removes exposure and contrast."""
    mean, deviation = cv2.meanStdDev(grey)
    gain = 1 / (deviation.item() + CONTRAST_FLOOR)
    return cv2.addWeighted(grey, gain, grey, 0, -mean.item() * gain, dtype=cv2.CV_32F)


def standardise_face(window: Image) -> Array:
    """As `standardise`, once a bright wall behind the face has been dimmed to the face's range."""
    rows, columns = window.shape
    mean, deviation = cv2.meanStdDev(window[rows // 4 : -rows // 4, columns // 4 : -columns // 4])
    brightest = mean.item() + BRIGHTEST_SKIN * deviation.item()
    return standardise(cv2.threshold(window, brightest, 0, cv2.THRESH_TRUNC)[1])
