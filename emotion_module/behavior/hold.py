"""Keeps a state from changing again at once."""

import math
from typing import Generic, TypeVar

from emotion_module.behavior.policy import Policy

T = TypeVar("T")
SLACK = 1e-6  # seconds; sums of frame periods fall just short of a round number


class Hold(Generic[T]):
    def __init__(self, value: T) -> None:
        self.value, self._since = value, -math.inf

    def offer(self, value: T, now: float, is_neutral: bool, policy: Policy) -> T:
        """Takes the value once the last has lasted; `is_neutral` is about that last one."""
        least = policy.neutral_hold if is_neutral else policy.hold
        if value != self.value and now - self._since > least - SLACK:
            self.value, self._since = value, now
        return self.value
