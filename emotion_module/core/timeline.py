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
        self._gaps = Percentiles()

    def advance(self, stamp: float) -> Moment:
        """A stamp that repeats or goes back counts as one usual step."""
        if not isinstance(stamp, Real) or not math.isfinite(stamp):
            raise UserError(f"a frame's time must be a finite number of seconds, not {stamp!r}")
        now, period = self._moment
        gap = 0.0 if self._stamp is None else min(float(stamp) - self._stamp, LONGEST_GAP)
        if gap < SHORTEST_GAP:
            gap = period
        else:
            self._gaps.add(gap, GAPS_KEPT)
            period = max(self._gaps.at(0.45), SHORTEST_PERIOD)
        self._stamp, self._moment = float(stamp), Moment(now + gap, period)
        return self._moment
