"""One followed face."""

import math
from typing import NamedTuple

from emotion_module.core.filters import LowPass, blend_share
from emotion_module.vision.appearance import EXPECTED_PERSON, SAME_PERSON, Appearance, Look
from emotion_module.vision.follower import Sighting
from emotion_module.vision.pose import Head, Pose
from emotion_module.vision.stillness import Outline, Stillness
from emotion_module.vision.view import View

VELOCITY_SECONDS = 0.05
MAX_PREDICTION_SECONDS = 0.15
# The crop follows slowly through noise and at once through real movement. Both are per second,
# the second for each face size (or radian) by which the crop is off.
STEADY_RATE, CATCH_UP_RATE = 5.0, 700.0
PLAIN_TURN = math.radians(30)


class Detection(NamedTuple):
    sighting: Sighting
    look: Look
    frame_shape: tuple[int, ...]
    has_stayed: bool = False  # the face has changed at a stroke, but not the head around it

    @property
    def pose(self) -> Pose:
        return self.sighting.pose

    @property
    def plain_head(self) -> Head | None:
        """Its direction, if it is whole, uncovered and frontal enough to tell from another's."""
        (x, y, size, _), _, covered, mouth_hidden, yaw, pitch = self.sighting
        height, width = self.frame_shape[:2]
        is_whole = min(x, y, width - x, height - y) > 0.4 * size
        is_plain = (
            is_whole and max(covered, mouth_hidden) < 0 and math.hypot(yaw, pitch) < PLAIN_TURN
        )
        return (yaw, pitch) if is_plain else None


class Track:
    def __init__(self, identity: int, first: Detection, now: float) -> None:
        self.id = identity
        self.appearance = Appearance(first.look, first.plain_head)
        self.doubted_since: float | None = None  # when it began to look like someone else's
        self._is_verified = True  # nobody can have taken its place since it was last told
        self.is_kept = False  # however long they are away
        self.may_be: list[Track] = []  # who were away when it came, and are not yet ruled out
        self.detection = first
        self._start(first, now)

    def _start(self, detection: Detection, now: float) -> None:
        self.pose = self._measured = detection.pose
        self.view = View(detection.sighting, detection.frame_shape)
        self.visible, self.last_seen = True, now
        self.last_looked = self.last_turn = now  # a turn ends without a look if nothing has changed
        self.stillness: Stillness | None = None
        self.outline: Outline | None = None
        self.last_vouched = self.last_checked = now  # when it was last beyond doubt a face
        self._velocity = LowPass(VELOCITY_SECONDS, 0.0), LowPass(VELOCITY_SECONDS, 0.0)

    @property
    def obscured(self) -> bool:
        return self.detection.sighting.covered > 0 or self.doubted_since is not None

    @property
    def speed(self) -> float:
        """In face sizes a second."""
        return math.hypot(self._velocity[0].value, self._velocity[1].value) / self.pose.size

    def can_tell(self, detection: Detection) -> bool:
        return self.appearance.can_judge(detection.plain_head)

    def is_own(self, detection: Detection) -> bool:
        """For a detection that it can tell."""
        return self._is_unbroken(detection) or self.resemblance(detection) >= 0

    def resemblance(self, detection: Detection) -> float:
        """From 0 up, it is this person."""
        needed = EXPECTED_PERSON if self.is_kept else SAME_PERSON
        return self.appearance.likeness(detection.look) - needed

    def _is_unbroken(self, detection: Detection) -> bool:
        """Behind a hand or a passer-by, one face can turn into another without a jump."""
        is_clear = self._is_verified and detection.sighting.covered < 0
        return is_clear and (detection.has_stayed or self.appearance.continues(detection.look))

    def expected(self, now: float) -> Pose:
        ahead = min(now - self.last_looked, MAX_PREDICTION_SECONDS) if self.visible else 0.0
        (x, y, _, _), (across, down) = self._measured, self._velocity
        return self.pose._replace(x=x + across.value * ahead, y=y + down.value * ahead)

    def move(self, detection: Detection, now: float, doubted_since: float | None) -> None:
        measured, elapsed = detection.pose, now - self.last_looked
        self.doubted_since, self.detection = doubted_since, detection
        self._is_verified = doubted_since is None and (
            self.can_tell(detection) or self._is_unbroken(detection) or self.appearance.is_blank
        )
        if doubted_since is None:
            head = detection.plain_head if self._is_verified else None
            self.appearance.learn(detection.look, elapsed, head)
        if not self.visible:
            self._start(detection, now)
            return
        self._velocity[0].update((measured.x - self._measured.x) / elapsed, elapsed)
        self._velocity[1].update((measured.y - self._measured.y) / elapsed, elapsed)
        right, down, growth, turn = self.pose.move_to(measured)
        shift = _gain(math.hypot(right, down), elapsed)
        self.pose = self.pose.moved(
            right * shift,
            down * shift,
            growth * _gain(abs(growth) / 3, elapsed),
            turn * _gain(abs(turn) / 2, elapsed),
        )
        self.view.update(detection.sighting, detection.frame_shape, elapsed)
        self._measured, self.last_seen, self.last_looked = measured, now, now

    def look_at_next_frame(self) -> None:
        self.stillness = None

    def rescale(self, across: float, down: float) -> None:
        x, y, size, roll = self.pose
        self.stillness = self.outline = None
        self.pose = self._measured = Pose(
            x * across, y * down, size * math.sqrt(across * down), roll
        )


def _gain(error: float, elapsed: float) -> float:
    return blend_share(elapsed, 1 / (STEADY_RATE + CATCH_UP_RATE * error))
