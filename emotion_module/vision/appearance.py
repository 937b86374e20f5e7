"""What a followed person looks like: enough to tell them from the next, and kept in memory only."""

import math
from collections import deque
from functools import cached_property
from typing import NamedTuple, Protocol

import cv2
import numpy as np

from emotion_module.core.arrays import Array, Image
from emotion_module.core.filters import LowPass, blend_share
from emotion_module.vision.crops import Region, crop
from emotion_module.vision.likeness import Likeness
from emotion_module.vision.pose import Head, Pose

REGION = Region(42, 45, 1.155, -0.09)
# Its hairline, brows and eyes, which talking and smiling change least.
PATTERN_ROWS, PATTERN_SIZE = 30, (28, 20)
RECENT_SECONDS, USUAL_SECONDS = 0.25, 0.5
# A face that matches its last moments this well, against its usual match, has not been swapped.
UNCHANGED = 0.9
SAME_PERSON = 0.68
EXPECTED_PERSON = 0.6  # for someone more likely to be there than a stranger
# A smile misleads the network, and glasses the pattern. Two strangers' patterns match this well.
PATTERN_WEIGHT, ANY_PATTERN = 0.2, 0.55
SAME_DIRECTION = math.radians(18)
VIEW_EVERY, KEPT_VIEWS = 1.0, 3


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
        self._window, self._likeness = crop(frame, pose, REGION), likeness
        # Local contrast, which lighting barely changes.
        window = cv2.resize(self._window[:PATTERN_ROWS], PATTERN_SIZE).astype(np.float32)
        detail = window - cv2.blur(window, (5, 5))
        energy = cv2.blur(np.abs(detail), (5, 5))
        detail /= energy + (0.5 * cv2.mean(energy)[0] + 1e-3)
        self.pattern: Array = cv2.normalize(detail, detail).ravel()

    @cached_property
    def vector(self) -> Array:
        return self._likeness.vector(self._window, REGION.middle)


class KeptView(NamedTuple):
    look: Look
    head: Head | None

    def likeness(self, look: Look) -> float:
        patterns = self.look.pattern @ look.pattern - ANY_PATTERN
        return float(self.look.vector @ look.vector + PATTERN_WEIGHT * patterns)


class Appearance:
    """`head` is yaw and pitch, in radians, or None for a face that is covered or turned far.

    Only the other views are kept, as those do not tell people apart.
    """

    def __init__(self, first: Look, head: Head | None) -> None:
        self._recent, self._last = first.pattern.copy(), first.pattern
        self._usual = LowPass(USUAL_SECONDS, 0.9)
        self.first = self._latest = KeptView(first, head)
        self._views: deque[KeptView] = deque(maxlen=KEPT_VIEWS)
        self._since_view = 0.0

    @property
    def is_blank(self) -> bool:
        """Whether no plain view has been seen yet."""
        return self.first.head is None

    def can_judge(self, head: Head | None) -> bool:
        """A turn changes a face more than another person does, so it takes a view much like it."""
        seen = (view.head for view in (self.first, self._latest, *self._views) if view.head)
        return head is not None and any(math.dist(head, other) < SAME_DIRECTION for other in seen)

    def continues(self, look: Look) -> bool:
        """Whether this is the face of a moment ago. A head that turns fast still never jumps."""
        needed = UNCHANGED * self._usual.value
        return bool(self._recent @ look.pattern > needed or self._last @ look.pattern > needed)

    def likeness(self, look: Look) -> float:
        """Near 1 for this person, and below SAME_PERSON for another."""
        return max(view.likeness(look) for view in (self.first, self._latest, *self._views))

    def learn(self, look: Look, elapsed: float, head: Head | None) -> None:
        """With no `head`, only the pattern is followed."""
        self._usual.update(max(float(self._recent @ look.pattern), 0.5), elapsed)
        cv2.accumulateWeighted(look.pattern, self._recent, blend_share(elapsed, RECENT_SECONDS))
        cv2.normalize(self._recent, self._recent)
        self._last = look.pattern
        self._since_view += elapsed
        if head:
            self._latest = KeptView(look, head)
            if self.is_blank:
                self.first = self._latest
            elif self._since_view >= VIEW_EVERY:
                self._since_view = 0.0
                self._views.append(self._latest)
