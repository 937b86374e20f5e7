"""The action-unit recogniser: measures, then units, then habituation and competition."""

import math
from pathlib import Path

import numpy as np

from emotion_module.config.settings import Settings
from emotion_module.core.arrays import Array, Image
from emotion_module.labels import ACTION_UNITS, group_by_valence
from emotion_module.recognizers.facs.dynamics import A, Dynamics, E, F
from emotion_module.recognizers.facs.measures import Measurer
from emotion_module.recognizers.facs.unit_table import FACS_EMOTIONS, UnitTable
from emotion_module.recognizers.resting import RestingFace
from emotion_module.results import Reading
from emotion_module.vision.pose import Pose

# What a unit's sum must exceed, in its spreads between resting faces: for a stranger, and once
# that person's own rest is known.
STRANGER_MARGIN, KNOWN_MARGIN = 1.3, 0.35
_IS_SMILE = np.array([unit.startswith(("AU6", "AU12")) for unit in ACTION_UNITS])
# Smiles at a robot are fainter than those in the photographs that set each unit's `full`.
KNOWN_GAIN = np.where(_IS_SMILE, 1.5, 1.0)
MAX_REST = np.where(_IS_SMILE, 1.0, np.inf)  # nobody's face rests in more of a smile than this
SHARPNESS = 4
# Judged as a stranger's, a face above these is read as it is, and never taken for rest.
CLEAR = {"positive": 0.7, "negative": 0.7}
AT_REST = 0.8
RELAXED_BY = 0.5  # a fall in AU12's sum, below its rest, which means that the rest was a smile
_SMILE, _BLINK, _CLOSURE = map(ACTION_UNITS.index, ("AU12", "AU45", "AU43"))


def activations(table: UnitTable, sums: Array, margin: float) -> Array:
    return np.minimum(np.maximum(sums - margin * table.unit_spread, 0) / table.full, 1)


def held(drive: Array) -> Array:
    """Where a competing layer settles under a constant drive, without its weak feedback."""
    return drive / (A + drive)


def habituated(inputs: Array) -> Array:
    return inputs * E / (E + F * inputs)


def _probabilities(table: UnitTable, emotions: Array) -> dict[str, float]:
    strengths = (emotions / table.neutral_level) ** SHARPNESS
    total = 1 + float(strengths.sum())
    return {
        "neutral": 1 / total,
        **dict(zip(FACS_EMOTIONS, (strengths / total).tolist(), strict=True)),
    }


class FacsReader:
    def __init__(self, measurer: Measurer, table: UnitTable) -> None:
        self._measurer, self._table = measurer, table
        self._fitter = measurer.new_fitter()
        self._rest = RestingFace()
        self._dynamics = Dynamics(table.opposition, table.prototypes)
        self._smoothed = np.zeros(len(ACTION_UNITS))
        self._time = -math.inf

    def read(self, frame: Image, pose: Pose, time: float, settings: Settings) -> Reading:
        table, rest, dynamics = self._table, self._rest, self._dynamics
        elapsed, self._time = time - self._time, time
        fit, measures = self._measurer.measure(self._fitter, frame, pose, elapsed)
        sums = table.sums(measures, fit.turn)
        gains = np.array([settings.gains.get(unit, 1.0) for unit in ACTION_UNITS])
        active = activations(table, sums, STRANGER_MARGIN)
        alone = self._held_valence(gains * active)
        clear = any(alone[valence] > limit for valence, limit in CLEAR.items())
        if settings.baseline and rest.mean is not None and (rest.on_demand or not clear):
            resting = rest.mean if rest.on_demand else np.minimum(rest.mean, MAX_REST)
            as_known = activations(table, KNOWN_GAIN * (sums - resting), KNOWN_MARGIN)
            active = active + rest.trust * (as_known - active)
        self._smoothed += -np.expm1(-elapsed / table.smoothing) * (active - self._smoothed)
        inputs = self._smoothed.copy()
        inputs[_BLINK] = max(
            inputs[_BLINK] - inputs[_CLOSURE], 0
        )  # only a brief closure is a blink
        if math.isinf(elapsed):
            dynamics.settle(gains * inputs)
        else:
            dynamics.advance(gains * inputs, elapsed * settings.time_scale)
        emotions = _probabilities(table, dynamics.emotions)
        if settings.baseline and math.isfinite(elapsed):
            relaxed = rest.mean is not None and (rest.mean - sums)[_SMILE] > RELAXED_BY
            at_rest = emotions["neutral"] > AT_REST
            rest.observe(
                sums,
                elapsed,
                alone["neutral"],
                clear,
                at_rest,
                relaxed and alone["neutral"] > AT_REST,
            )
        units = dict(zip(ACTION_UNITS, dynamics.units.tolist(), strict=True))
        landmarks = fit.in_image(pose).round(1).tolist()
        return Reading(group_by_valence(emotions), emotions, units, landmarks, dynamics.units)

    def calibrate(self) -> None:
        self._rest.calibrate()

    def _held_valence(self, inputs: Array) -> dict[str, float]:
        evidence = np.maximum(self._table.prototypes @ held(habituated(inputs)), 0)
        return group_by_valence(_probabilities(self._table, held(evidence)))


class FacsRecognizer:
    def __init__(self, table: Path) -> None:
        self._measurer = Measurer()
        self._table = UnitTable.read(table, self._measurer.names)

    def new_reader(self) -> FacsReader:
        return FacsReader(self._measurer, self._table)
