"""Time that always moves forward, whatever a camera's stamps do."""

import math
from numbers import Real

from emotion_module.errors import UserError

USUAL_STEP = 1 / 30
MIN_STEP, MAX_STEP = 1e-5, 60.0


class Timeline:
    def __init__(self) -> None:
        self._now = 0.0
        self._last: float | None = None
        self._step = USUAL_STEP

    def advance(self, stamp: float) -> tuple[float, float]:
        """The steady time, and the step to it. A stamp that repeats or goes back takes one step."""
        if not isinstance(stamp, Real) or not math.isfinite(stamp):
            raise UserError(f"a frame's time must be a finite number of seconds, not {stamp!r}")
        stamp = float(stamp)
        step = 0.0 if self._last is None else min(stamp - self._last, MAX_STEP)
        if step < MIN_STEP:
            step = self._step
        elif step < 0.25:
            self._step = step
        self._last = stamp
        self._now += step
        return self._now, step
