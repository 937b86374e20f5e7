"""OpenCV's Viola-Jones cascade."""

import sys
from pathlib import Path

import cv2

from emotion_module.core.arrays import Image
from emotion_module.errors import UserError
from emotion_module.vision.crops import Region, crop
from emotion_module.vision.pose import Pose

CASCADE_FILE = "haarcascade_frontalface_alt2.xml"
USUAL_BRIGHTNESS, MAX_GAIN = 120, 10
WINDOW = 20  # the side of the cascade's window, in pixels


def find_cascade() -> Path:
    """PyPI's OpenCV keeps its cascades in the package; conda's and Debian's, under `share`."""
    folders = [
        Path(cv2.__file__).parent / "data",
        *(Path(p, "share/opencv4/haarcascades") for p in (sys.prefix, sys.base_prefix, "/usr")),
    ]
    for folder in folders:
        if (folder / CASCADE_FILE).is_file():
            return folder / CASCADE_FILE
    raise UserError(f"OpenCV {cv2.__version__} has no {CASCADE_FILE}; install OpenCV 4")


class Cascade:
    def __init__(self) -> None:
        self._cascade = cv2.CascadeClassifier(str(find_cascade()))

    def at_window_size(self, grey: Image) -> list[Pose]:
        """Every window that passes the cascade, with no scaling and no grouping."""
        # OpenCV passes over windows of low contrast, which in a dim room is all of them.
        gain = min(USUAL_BRIGHTNESS / (cv2.mean(grey)[0] + 1), MAX_GAIN)
        if gain > 1.5:
            grey = cv2.convertScaleAbs(grey, alpha=gain)
        side = (WINDOW, WINDOW)
        found = self._cascade.detectMultiScale(grey, 2.0, 0, minSize=side, maxSize=side)
        return [Pose(float(x + w / 2), float(y + h / 2), float(w)) for x, y, w, h in found]

    def support(self, image: Image, pose: Pose) -> int:
        """How many windows pass the cascade around a pose, once its tilt is taken out."""
        return sum(
            len(self.at_window_size(crop(image, pose, Region(side, side, side / WINDOW * share))))
            for side, share in ((26, 0.85), (25, 0.93), (24, 1.0), (25, 1.08), (24, 1.17))
        )
