"""Time that always moves forward, whatever a camera's stamps do."""

import math
from numbers import Real
from typing import NamedTuple

from emotion_module.core.filters import Percentiles
from emotion_module.errors import UserError

ASSUMED_PERIOD = 1 / 30
SHORTEST_GAP, LONGEST_GAP = 1e-5, 3600.0
SHORTEST_PERIOD = 1 / 240  # bounds how many frames a window of seconds may hold
GAPS_KEPT = 7


class Moment(NamedTuple):
    now: float
    period: float  # the usual seconds from frame to frame, which a stall does not change


class Timeline:
    def __init__(self) -> None:
        self._moment = Moment(0.0, ASSUMED_PERIOD)
        self._stamp: float | None = None
        self._now, self._has_begun = 0.0, False
        self._gaps = Percentiles()

    def wait(self, stamp: float) -> float:
        """Lets time pass with no frame. Returns the time now."""
        if not isinstance(stamp, float | Real) or not math.isfinite(stamp):
            raise UserError(f"a frame's time must be a finite number of seconds, not {stamp!r}")
        if self._stamp is not None:
            self._now += min(max(float(stamp) - self._stamp, 0.0), LONGEST_GAP)
        self._stamp = float(stamp)
        return self._now

    def advance(self, stamp: float) -> Moment:
        """To the next frame. A stamp that repeats or goes back counts as one usual step."""
        before, period = self._moment
        gap = self.wait(stamp) - before
        if gap < SHORTEST_GAP:
            self._now = before + period
        elif self._has_begun:
            self._gaps.add(gap, GAPS_KEPT)
            period = max(self._gaps.at(0.45), SHORTEST_PERIOD)
        self._has_begun, self._moment = True, Moment(self._now, period)
        return self._moment
