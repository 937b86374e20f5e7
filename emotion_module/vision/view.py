"""How a face presents itself: where the head points, and whether its expression can be read."""

import math

from emotion_module.core.filters import LowPass
from emotion_module.vision.follower import Sighting
from emotion_module.vision.pose import Head, Pose

SMOOTHING_SECONDS = 0.05
# Degrees of yaw and of pitch.
FACING_LIMITS, READABLE_LIMITS = (22.0, 22.0), (50.0, 40.0)
STICKINESS = 1.15  # a limit is this much wider on the way out, against flicker
# Right and down, in face sizes: just outside the corners of the mouth, and under it.
AROUND_MOUTH = ((-0.2, 0.33), (0.2, 0.33), (0.0, 0.47))


class View:
    def __init__(self, first: Sighting, shape: tuple[int, ...]) -> None:
        self._yaw, self._pitch, self._hidden = (
            LowPass(SMOOTHING_SECONDS, value)
            for value in (first.yaw, first.pitch, first.mouth_hidden)
        )
        self.facing = self.readable = self._is_cut = False
        self.update(first, shape, 0.0)

    def update(self, sighting: Sighting, shape: tuple[int, ...], elapsed: float) -> None:
        self.head = {
            "yaw": math.degrees(self._yaw.update(sighting.yaw, elapsed)),
            "pitch": math.degrees(self._pitch.update(sighting.pitch, elapsed)),
            "roll": math.degrees(sighting.pose.roll),
        }
        self.facing = self._is_within(FACING_LIMITS, self.facing)
        self._is_cut = not _mouth_is_in_frame(
            sighting.pose, shape, STICKINESS if self._is_cut else 1
        )
        self.readable = (
            self._hidden.update(sighting.mouth_hidden, elapsed) < 0
            and self._is_within(READABLE_LIMITS, self.readable)
            and not self._is_cut
        )

    @property
    def direction(self) -> Head:
        return self._yaw.value, self._pitch.value

    def _is_within(self, limits: tuple[float, float], was_within: bool) -> bool:
        off = math.hypot(self.head["yaw"] / limits[0], self.head["pitch"] / limits[1])
        return off < (STICKINESS if was_within else 1)


def _mouth_is_in_frame(pose: Pose, shape: tuple[int, ...], reach: float) -> bool:
    height, width = shape[:2]
    if pose.size < min(pose.x, pose.y, width - pose.x, height - pose.y):
        return True
    points = (pose.moved(reach * right, reach * down) for right, down in AROUND_MOUTH)
    return all(0 <= point.x <= width and 0 <= point.y <= height for point in points)
