"""Frames a training photograph as the pipeline would frame a live face."""

from collections.abc import Callable

from emotion_module.config.resolver import shipped_model
from emotion_module.config.settings import Settings
from emotion_module.core.arrays import Image
from emotion_module.vision.detectors import DETECTORS
from emotion_module.vision.finder import Finder
from emotion_module.vision.follower import Follower, Sighting

LARGEST_CROP = 140  # pixels; a larger picture is searched for its face


def shipped_finder() -> Finder:
    detectors = DETECTORS["learned"](shipped_model("detector"))
    return Finder(detectors, Follower(shipped_model("follower")), Settings().min_face)


def placer() -> Callable[[Image], Sighting]:
    finder, follower = shipped_finder(), Follower(shipped_model("follower"))

    def place(grey: Image) -> Sighting:
        found = next(finder.in_still(grey), None) if max(grey.shape) > LARGEST_CROP else None
        return found or follower.align_crop(grey)

    return place
