"""What a followed person looks like: enough to tell them from the next, and kept in memory only."""

from collections import deque

import cv2
import numpy as np

from emotion_module.arrays import Array, Image
from emotion_module.smoothing import blend_share
from emotion_module.vision.crops import Region, crop
from emotion_module.vision.pose import Pose

# Hairline, brows and eyes, which talking and smiling change least.
REGION = Region(28, 20, 1.15, -0.3)
RECENT_SECONDS = 0.25
USUAL_SECONDS = 0.5
# Likeness is judged against the person's usual one, which camera noise lowers.
SAME_PERSON = 0.6
NEW_VIEW = 0.85
KEPT_VIEWS = 6


def signature(frame: Image, pose: Pose) -> Array:
    """A unit vector of local contrast, which lighting barely changes."""
    window = crop(frame, pose, REGION).astype(np.float32)
    detail = window - cv2.blur(window, (5, 5))
    energy = cv2.blur(np.abs(detail), (5, 5))
    detail /= energy + (0.5 * cv2.mean(energy)[0] + 1e-3)
    return cv2.normalize(detail, detail).ravel()


class Appearance:
    def __init__(self, first: Array) -> None:
        self._first = first
        self._recent = first.copy()
        self._views: deque[Array] = deque(maxlen=KEPT_VIEWS)
        self._usual = 0.75

    def likeness(self, seen: Array) -> float:
        """About 1 for this person, and below SAME_PERSON for another."""
        recent = float(self._recent @ seen) / self._usual
        if recent > NEW_VIEW:
            return recent
        return max(recent, max(float(v @ seen) for v in (self._first, *self._views)) / self._usual)

    def learn(self, seen: Array, elapsed: float) -> None:
        recent = float(self._recent @ seen)
        self._usual += blend_share(elapsed, USUAL_SECONDS) * (max(recent, 0.4) - self._usual)
        cv2.accumulateWeighted(seen, self._recent, blend_share(elapsed, RECENT_SECONDS))
        cv2.normalize(self._recent, self._recent)
        if (self._views[-1] if self._views else self._first) @ self._recent < NEW_VIEW:
            self._views.append(self._recent.copy())
