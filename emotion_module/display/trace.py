"""One person's frames as columns, beside what the robot showed."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from emotion_module.core.arrays import Array

TOUCHING = 1e-3  # seconds


@dataclass(frozen=True)
class Trace:
    """The arrays have an entry for each frame in which the person is seen."""

    seconds: float
    starts: Array
    ends: Array
    shows: Array  # the steadied emotion or, where there is none, the label
    numbers: dict[str, Array]  # by the results' column names, in lower case; NaN if not measured
    robot: Sequence[tuple[float, str]]  # each expression, and from when
    marks: Sequence[tuple[float, str]] = ()

    def runs(self, values: Array, bridge: float = TOUCHING) -> list[slice]:
        """Frames with the same value in a row, across gaps of up to `bridge` seconds."""
        breaks = (values[1:] != values[:-1]) | (self.starts[1:] - self.ends[:-1] > bridge)
        edges = [0, *(np.flatnonzero(breaks) + 1).tolist(), len(values)]
        return list(map(slice, edges[:-1], edges[1:])) if len(values) else []

    def span(self, run: slice) -> tuple[float, float]:
        return float(self.starts[run.start]), float(self.ends[run.stop - 1])

    def robot_spans(self) -> list[tuple[float, float, str]]:
        return spans_of(self.robot, self.seconds)


def spans_of(changes: Sequence[tuple[float, str]], end: float) -> list[tuple[float, float, str]]:
    """The start, end and value of each stretch in which a value held."""
    kept = [c for index, c in enumerate(changes) if not index or c[1] != changes[index - 1][1]]
    ends = [*(time for time, _ in kept[1:]), end]
    return [(start, until, value) for (start, value), until in zip(kept, ends, strict=False)]
