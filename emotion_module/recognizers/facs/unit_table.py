"""The YAML file that says how measures make action units, and units make emotions."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

import numpy as np

from emotion_module.core.arrays import Array
from emotion_module.core.files import read_yaml
from emotion_module.errors import UserError, unknown_name
from emotion_module.labels import ACTION_UNITS, EMOTIONS

TABLE_VERSION = 1
FACS_EMOTIONS = EMOTIONS[1:7]
SECTIONS = ("measures", "units", "opposites", "prototypes", "neutral_level", "credit")
MEASURE_KEYS = ("rest", "spread", "pitch", "yaw")
UNIT_KEYS = ("full", "spread", "smoothing")


@dataclass(frozen=True)
class UnitTable:
    measures: tuple[str, ...]
    rest: Array  # each measure's mean on neutral faces that look straight ahead
    spread: Array  # and its deviation between them
    turn_slopes: Array  # 2 x measures: how it changes with pitch and yaw
    weights: Array  # units x measures; the sizes in a row sum to 1
    full: Array  # the weighted sum, in spreads, at which each unit is 1
    unit_spread: Array  # the deviation of that sum between neutral faces
    smoothing: Array  # seconds
    opposition: Array  # units x units
    prototypes: Array  # emotions x units
    neutral_level: float  # an emotion this active is as probable as neutral

    @classmethod
    def read(cls, path: Path, known_measures: Iterable[str]) -> Self:
        table = read_yaml(path, TABLE_VERSION)
        try:
            return cls.from_mapping(table, list(known_measures))
        except UserError as error:
            raise UserError(f"{path}: {error}") from None
        except KeyError as error:
            raise UserError(f"{path}: {error} is missing") from None
        except (AttributeError, TypeError, ValueError) as error:
            raise UserError(f"{path} is not laid out like action_units.yaml: {error}") from None

    @classmethod
    def from_mapping(cls, table: Mapping[str, Any], known_measures: Sequence[str]) -> Self:
        table = _named("section", table, SECTIONS)
        described = _named("measure", table["measures"], known_measures)
        measures = tuple(described)
        rest, spread, *slopes = np.array(
            [_row("key", m, MEASURE_KEYS) for m in described.values()]
        ).T
        by_unit = _named("unit", table["units"], ACTION_UNITS)
        units = [_named("key", by_unit[unit], (*UNIT_KEYS, "weights")) for unit in ACTION_UNITS]
        weights = np.array([_row("measure", unit.pop("weights"), measures) for unit in units])
        full, unit_spread, smoothing = np.array([_row("key", unit, UNIT_KEYS) for unit in units]).T
        opposition = np.zeros((len(ACTION_UNITS),) * 2)
        for pair in table["opposites"]:
            one, other = map(ACTION_UNITS.index, _named("unit", dict.fromkeys(pair), ACTION_UNITS))
            opposition[one, other] = opposition[other, one] = 1
        by_emotion = _named("emotion", table["prototypes"], FACS_EMOTIONS)
        prototypes = np.array([_row("unit", by_emotion[e], ACTION_UNITS) for e in FACS_EMOTIONS])
        level, sizes = float(table["neutral_level"]), np.abs(weights).sum(axis=1)
        if not (np.concatenate((spread, full, smoothing, sizes, [level, 1 - level])) > 0).all():
            raise UserError(
                "each unit needs a weight; spread, full and smoothing must be above 0; "
                "and neutral_level must be between 0 and 1"
            )
        return cls(
            measures,
            rest,
            spread,
            np.array(slopes),
            weights / sizes[:, None],
            full,
            unit_spread,
            smoothing,
            opposition,
            prototypes,
            level,
        )

    def sums(self, measures: Mapping[str, float], turn: tuple[float, float]) -> Array:
        """Each unit's weighted sum, against the average resting face."""
        values = np.array([measures[name] for name in self.measures])
        return self.weights @ ((values - self.rest - turn @ self.turn_slopes) / self.spread)


def _named(kind: str, mapping: Mapping[str, Any], valid: Sequence[str]) -> dict[str, Any]:
    """With each key spelled as in `valid`."""
    spelling = {name.lower(): name for name in valid}
    for key in mapping:
        if str(key).lower() not in spelling:
            raise unknown_name(kind, key, valid)
    return {spelling[str(key).lower()]: value for key, value in mapping.items()}


def _row(kind: str, mapping: Mapping[str, Any], names: Sequence[str]) -> list[float]:
    values = _named(kind, mapping, names)
    row = [float(values.get(name, 0)) for name in names]
    if not np.isfinite(row).all():
        raise UserError("a number is not finite")
    return row
