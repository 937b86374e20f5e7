"""The two filters that all parts use."""

import math
from bisect import bisect_left, insort
from collections import deque


def blend_share(elapsed: float, time_constant: float) -> float:
    """How much of the way to a new value to go, `elapsed` seconds after the last one."""
    return -math.expm1(-elapsed / time_constant)


class LowPass:
    """Exponential smoothing, the same at any frame rate: dy/dt = (x - y) / time_constant."""

    def __init__(self, time_constant: float, value: float) -> None:
        self._time_constant, self.value = time_constant, value

    def update(self, value: float, elapsed: float) -> float:
        self.value += blend_share(elapsed, self._time_constant) * (value - self.value)
        return self.value


class Percentiles:
    """The latest values, kept in order of size too, so that a percentile costs one look-up."""

    def __init__(self) -> None:
        self._by_age: deque[float] = deque()
        self._by_size: list[float] = []

    def __len__(self) -> int:
        return len(self._by_age)

    def add(self, value: float, keep: int) -> None:
        """Afterwards, only the last `keep` values count."""
        self._by_age.append(value)
        insort(self._by_size, value)
        while len(self._by_age) > keep:
            del self._by_size[bisect_left(self._by_size, self._by_age.popleft())]

    def at(self, share: float) -> float:
        """The value that this share of the others lies below; `share` is in [0, 1)."""
        return self._by_size[int(share * len(self._by_size))]
