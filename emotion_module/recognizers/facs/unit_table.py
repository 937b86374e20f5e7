"""The YAML file that says how measures make action units, and units make emotions."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

import numpy as np
from pydantic import Field, NonNegativeFloat, PositiveFloat

from emotion_module.core.arrays import Array
from emotion_module.core.files import read_yaml
from emotion_module.core.validation import Checked, spelled_as
from emotion_module.errors import UserError, naming
from emotion_module.labels import ACTION_UNITS, EMOTIONS
from emotion_module.vision.pose import Head

TABLE_VERSION = 1
DEAD_ZONE, SHARPEST_KNEE = 1.3, 1e-6
FACS_EMOTIONS = EMOTIONS[1:7]


def turn_of(yaw: float, pitch: float) -> tuple[float, float]:
    """What a measure's slopes multiply. The angles are in radians."""
    return math.sin(pitch), abs(math.sin(yaw))


class _Measure(Checked):
    spread: PositiveFloat
    rest: float = 0.0
    pitch: float = 0.0
    yaw: float = 0.0


class _Unit(Checked):
    weights: dict[str, float]
    full: PositiveFloat
    smoothing: PositiveFloat
    start: float | None = None
    quiet: float = Field(0.0, ge=0, le=1)
    knee: NonNegativeFloat = 0.0
    spread: float = 0.0  # of the sum between resting faces; without a `start`, it sets one

    @property
    def onset(self) -> float:
        return DEAD_ZONE * self.spread if self.start is None else self.start


class _Content(Checked):
    measures: dict[str, _Measure]
    units: dict[str, _Unit]
    opposites: list[tuple[str, str]]
    prototypes: dict[str, dict[str, float]]
    neutral_level: float = Field(gt=0, lt=1)
    credit: Any = ""


@dataclass(frozen=True)
class UnitTable:
    measures: tuple[str, ...]
    rest: Array  # each measure's mean on neutral faces that look straight ahead
    spread: Array  # and its deviation between them
    turn_slopes: Array  # 2 x measures: how it changes with pitch and yaw
    weights: Array  # units x measures; the sizes in a row sum to 1
    start: Array  # the weighted sum, in spreads, from which each unit rises
    knee: Array  # over how much of that sum the rise sets in
    full: Array  # how much more of it makes the unit 1
    smoothing: Array  # seconds
    quiet: Array  # the output up to which each unit counts for no emotion, and against none
    opposition: Array  # units x units
    prototypes: Array  # emotions x units
    neutral_level: float  # an emotion this active is as probable as neutral

    @classmethod
    def read(cls, path: Path, known_measures: Iterable[str]) -> Self:
        table = read_yaml(path, TABLE_VERSION)
        with naming(path):
            return cls.from_mapping(table, list(known_measures))

    @classmethod
    def from_mapping(cls, table: Mapping[str, Any], known_measures: Sequence[str]) -> Self:
        content = _Content(**table)
        measures = spelled_as(known_measures, content.measures, "measure")
        units = _each_of(ACTION_UNITS, content.units, "unit")
        weights = np.array([_row(tuple(measures), unit.weights, "measure") for unit in units])
        sizes = np.abs(weights).sum(axis=1)
        if not sizes.all():
            raise UserError(f"{ACTION_UNITS[sizes.argmin()]} needs a weight")
        opposition = np.zeros((len(ACTION_UNITS),) * 2)
        for pair in content.opposites:
            members = np.array(_row(ACTION_UNITS, dict.fromkeys(pair, 1.0), "unit"))
            if members.sum() < 2:
                raise UserError(f"{pair[0]} cannot be its own opposite")
            opposition = np.maximum(opposition, np.outer(members, members) - np.diag(members))
        prototypes = _each_of(FACS_EMOTIONS, content.prototypes, "emotion")
        rest, spread, *slopes = np.array(
            [(m.rest, m.spread, m.pitch, m.yaw) for m in measures.values()]
        ).T
        start, knee, full, smoothing, quiet = np.array(
            [(u.onset, max(u.knee, SHARPEST_KNEE), u.full, u.smoothing, u.quiet) for u in units]
        ).T
        return cls(
            tuple(measures),
            rest,
            spread,
            np.array(slopes),
            weights / sizes[:, None],
            start,
            knee,
            full,
            smoothing,
            quiet,
            opposition,
            np.array([_row(ACTION_UNITS, prototype, "unit") for prototype in prototypes]),
            content.neutral_level,
        )

    def intensities(self, measures: Mapping[str, float], head: Head) -> Array:
        """Against the average resting face. Each only grows with its sum, and may pass 1."""
        values = np.array([measures[name] for name in self.measures])
        scores = (values - self.rest - turn_of(*head) @ self.turn_slopes) / self.spread
        beyond = (self.weights @ scores - self.start) / self.knee
        return self.knee * np.logaddexp(0, beyond) / self.full


def _each_of(names: Sequence[str], entries: Mapping[str, Any], kind: str) -> list[Any]:
    given = spelled_as(names, entries, kind)
    if missing := [name for name in names if name not in given]:
        raise UserError(f"the {kind} '{missing[0]}' is missing")
    return [given[name] for name in names]


def _row(names: Sequence[str], numbers: Mapping[str, float], kind: str) -> list[float]:
    given = spelled_as(names, numbers, kind)
    return [given.get(name, 0.0) for name in names]
