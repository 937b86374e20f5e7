"""The action-unit recogniser: measures, then units, then habituation and competition."""

import math
from collections.abc import Mapping
from pathlib import Path

import numpy as np

from emotion_module.core.arrays import Array, Image
from emotion_module.labels import ACTION_UNITS, group_by_valence
from emotion_module.recognizers.facs.dynamics import Dynamics
from emotion_module.recognizers.facs.measures import Measurer
from emotion_module.recognizers.facs.unit_table import FACS_EMOTIONS, UnitTable
from emotion_module.results import Reading
from emotion_module.vision.pose import Pose

DEAD_ZONE = 1.3  # what a unit's sum must exceed, in its spreads between resting faces
SHARPNESS = 4
_SMILE, _BLINK, _CLOSURE = map(ACTION_UNITS.index, ("AU12", "AU45", "AU43"))


def activations(table: UnitTable, sums: Array) -> Array:
    return np.minimum(np.maximum(sums - DEAD_ZONE * table.unit_spread, 0) / table.full, 1)


def _probabilities(table: UnitTable, emotions: Array) -> dict[str, float]:
    strengths = (emotions / table.neutral_level) ** SHARPNESS
    total = 1 + float(strengths.sum())
    return {
        "neutral": 1 / total,
        **dict(zip(FACS_EMOTIONS, (strengths / total).tolist(), strict=True)),
    }


class FacsRecognizer:
    is_steady = False

    def __init__(self, shape_model: Path, table: Path) -> None:
        self.measurer = Measurer(shape_model)
        self.table = UnitTable.read(table, self.measurer.names)
        self.tune({}, 1.0)

    def tune(self, gains: Mapping[str, float], time_scale: float) -> None:
        """Takes effect for the people who are already being read, too."""
        self.gains = np.array([gains.get(unit, 1.0) for unit in ACTION_UNITS])
        self.time_scale = time_scale

    def new_reader(self) -> "FacsReader":
        return FacsReader(self)


class FacsReader:
    def __init__(self, shared: FacsRecognizer) -> None:
        self._shared = shared
        self._fitter = shared.measurer.new_fitter()
        self._dynamics = Dynamics(shared.table.opposition, shared.table.prototypes)
        self._smoothed = np.zeros(len(ACTION_UNITS))
        self._time = -math.inf

    def read(self, frame: Image, pose: Pose, time: float) -> Reading:
        shared, table, dynamics = self._shared, self._shared.table, self._dynamics
        elapsed, self._time = time - self._time, time
        fit, measures = shared.measurer.measure(self._fitter, frame, pose, elapsed)
        active = activations(table, table.sums(measures, fit.turn))
        self._smoothed += -np.expm1(-elapsed / table.smoothing) * (active - self._smoothed)
        inputs = self._smoothed.copy()
        # Only a brief closure is a blink.
        inputs[_BLINK] = max(inputs[_BLINK] - inputs[_CLOSURE], 0)
        if math.isinf(elapsed):
            dynamics.settle(shared.gains * inputs)
        else:
            dynamics.advance(shared.gains * inputs, elapsed * shared.time_scale)
        emotions = _probabilities(table, dynamics.emotions)
        units = dict(zip(ACTION_UNITS, dynamics.units.tolist(), strict=True))
        landmarks = fit.in_image(pose).round(1).tolist()
        return Reading(
            group_by_valence(emotions),
            emotions,
            units,
            landmarks,
            dynamics.units,
            inputs[_SMILE].item(),
        )
