"""What a followed person looks like: enough to tell them from the next, and kept in memory only."""

import math
from collections import deque
from functools import cached_property
from typing import Protocol

import cv2
import numpy as np

from emotion_module.core.arrays import Array, Image
from emotion_module.core.filters import LowPass, blend_share
from emotion_module.vision.crops import Region, crop
from emotion_module.vision.likeness import Likeness
from emotion_module.vision.pose import Pose

# Hairline, brows and eyes, which talking and smiling change least.
REGION = Region(28, 20, 1.15, -0.3)
RECENT_SECONDS, USUAL_SECONDS = 0.25, 0.5
# A face that matches its last moments this well, against its usual match, has not been swapped.
UNCHANGED = 0.9
UNBROKEN = 0.84  # the same, for the last frame alone
SAME_PERSON = 0.65
SAME_DIRECTION = math.radians(14)
VIEW_EVERY, KEPT_VIEWS = 1.0, 3

Head = tuple[float, float]


class Look(Protocol):
    """One sight of a face, as two unit vectors."""

    @property
    def pattern(self) -> Array:
        """Cheap, and the same only from one moment to the next."""

    @property
    def vector(self) -> Array:
        """Dear, and near for any two sights of one person."""


class FrameLook:
    """The network runs only if the pattern leaves a doubt."""

    def __init__(self, frame: Image, pose: Pose, likeness: Likeness) -> None:
        self._frame, self._pose, self._likeness = frame, pose, likeness
        # Local contrast, which lighting barely changes.
        window = crop(frame, pose, REGION).astype(np.float32)
        detail = window - cv2.blur(window, (5, 5))
        energy = cv2.blur(np.abs(detail), (5, 5))
        detail /= energy + (0.5 * cv2.mean(energy)[0] + 1e-3)
        self.pattern: Array = cv2.normalize(detail, detail).ravel()

    @cached_property
    def vector(self) -> Array:
        return self._likeness.vector(self._frame, self._pose)


class Appearance:
    """`head` is yaw and pitch, in radians, or None for a face that is covered or turned far.

    Only the other views are kept, as those do not tell people apart.
    """

    def __init__(self, first: Look, head: Head | None) -> None:
        self._recent, self._last = first.pattern.copy(), first.pattern
        self._usual = LowPass(USUAL_SECONDS, 0.9)
        self._first = (first.vector, head)
        self._views: deque[tuple[Array, Head | None]] = deque(maxlen=KEPT_VIEWS)
        self._since_view = 0.0

    def can_judge(self, head: Head | None) -> bool:
        """A turn changes a face more than another person does, so it takes a view much like it."""
        seen = (direction for _, direction in (self._first, *self._views) if direction)
        return head is not None and any(math.dist(head, other) < SAME_DIRECTION for other in seen)

    def continues(self, look: Look) -> bool:
        """Whether this is the face of a moment ago. A head that turns fast still never jumps."""
        usual = self._usual.value
        return (
            float(self._recent @ look.pattern) > UNCHANGED * usual
            or float(self._last @ look.pattern) > UNBROKEN * usual
        )

    def likeness(self, look: Look) -> float:
        """Near 1 for this person, and below SAME_PERSON for another."""
        return max(float(view @ look.vector) for view, _ in (self._first, *self._views))

    def learn(self, look: Look, elapsed: float, head: Head | None) -> None:
        self._usual.update(max(float(self._recent @ look.pattern), 0.5), elapsed)
        cv2.accumulateWeighted(look.pattern, self._recent, blend_share(elapsed, RECENT_SECONDS))
        cv2.normalize(self._recent, self._recent)
        self._last = look.pattern
        self._since_view += elapsed
        if head and not self._first[1]:
            self._first = (look.vector, head)
        elif head and self._since_view >= VIEW_EVERY:
            self._since_view = 0.0
            self._views.append((look.vector, head))
