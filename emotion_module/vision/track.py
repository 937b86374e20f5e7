"""One followed face."""

import math

from emotion_module.core.filters import blend_share
from emotion_module.vision.appearance import Appearance, Look
from emotion_module.vision.pose import Pose

VELOCITY_SECONDS = 0.05
MAX_PREDICTION_SECONDS = 0.15
# The crop follows slowly through noise and at once through real movement. Both are per second,
# the second for each face size (or radian) by which the crop is off.
STEADY_RATE, CATCH_UP_RATE = 5.0, 700.0


class Track:
    def __init__(self, identity: int, pose: Pose, look: Look, time: float) -> None:
        self.id = identity
        self.pose = pose
        self.appearance = Appearance(look)
        self.visible = True
        self.last_seen = time
        self.last_clear = time  # when it was last seen uncovered and looking like itself
        self.last_vouched = time  # when it was last beyond doubt a face
        self.last_checked = time
        self._measured = pose
        self._velocity = (0.0, 0.0)

    @property
    def obscured_for(self) -> float:
        return self.last_seen - self.last_clear

    def expected(self, time: float) -> Pose:
        ahead = min(time - self.last_seen, MAX_PREDICTION_SECONDS) if self.visible else 0.0
        x, y = self._measured.x, self._measured.y
        return self.pose._replace(x=x + self._velocity[0] * ahead, y=y + self._velocity[1] * ahead)

    def move(self, measured: Pose, time: float) -> None:
        elapsed = time - self.last_seen
        if self.visible:
            share = blend_share(elapsed, VELOCITY_SECONDS)
            (vx, vy), last = self._velocity, self._measured
            self._velocity = (
                vx + share * ((measured.x - last.x) / elapsed - vx),
                vy + share * ((measured.y - last.y) / elapsed - vy),
            )
            right, down, growth, turn = self.pose.move_to(measured)
            shift = _gain(math.hypot(right, down), elapsed)
            self.pose = self.pose.moved(
                right * shift,
                down * shift,
                growth * _gain(abs(growth) / 3, elapsed),
                turn * _gain(abs(turn) / 2, elapsed),
            )
        else:
            self.pose, self._velocity = measured, (0.0, 0.0)
        self._measured, self.visible, self.last_seen = measured, True, time

    def rescale(self, across: float, down: float) -> None:
        x, y, size, roll = self.pose
        self.pose = self._measured = Pose(
            x * across, y * down, size * math.sqrt(across * down), roll
        )
        self._velocity = (0.0, 0.0)


def _gain(error: float, elapsed: float) -> float:
    return blend_share(elapsed, 1 / (STEADY_RATE + CATCH_UP_RATE * error))
