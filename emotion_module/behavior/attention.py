"""Whom the robot answers."""

from collections.abc import Collection, Mapping


class Attention:
    """Stays with one person until they have been gone for a while, then takes the nearest."""

    def __init__(self) -> None:
        self.person: int | None = None
        self._last_seen = 0.0

    def update(
        self, sizes: Mapping[int, float], remembered: Collection[int], time: float, linger: float
    ) -> int | None:
        """`sizes` has the face size of each person in view; `remembered`, those who may return."""
        waiting = self.person in remembered and time - self._last_seen <= linger
        if self.person not in sizes and not waiting:
            self.person = max(sizes, key=sizes.__getitem__, default=None)
        if self.person in sizes:
            self._last_seen = time
        return self.person
