"""The action-unit recogniser: measures, then units, then habituation and competition."""

import math
from collections.abc import Mapping
from pathlib import Path

import numpy as np

from emotion_module.core.arrays import Array, Image
from emotion_module.core.filters import LowPass
from emotion_module.labels import ACTION_UNITS, group_by_valence
from emotion_module.recognizers.facs.dynamics import Dynamics
from emotion_module.recognizers.facs.measures import Measurer
from emotion_module.recognizers.facs.unit_table import FACS_EMOTIONS, UnitTable
from emotion_module.results import Reading
from emotion_module.vision.pose import Head, Pose

SHARPNESS = 4
USUAL_LIDS_SECONDS = 0.5  # a blink is a closure beyond that of the last moments
LIDS_CLOSING = 0.1
_BLINK = ACTION_UNITS.index("AU45")


def _probabilities(table: UnitTable, emotions: Array) -> dict[str, float]:
    strengths = (emotions / table.neutral_level) ** SHARPNESS
    total = 1 + float(strengths.sum())
    return {
        "neutral": 1 / total,
        **dict(zip(FACS_EMOTIONS, (strengths / total).tolist(), strict=True)),
    }


class FacsRecognizer:
    def __init__(self, shape_model: Path, table: Path) -> None:
        self.measurer = Measurer(shape_model)
        self.table = UnitTable.read(table, self.measurer.names)
        # A table with quiet levels was fitted with calm talk as neutral.
        self.steadiness = 0.7 if self.table.quiet.any() else 0.0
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
        self._dynamics = Dynamics(
            shared.table.opposition, shared.table.prototypes, shared.table.quiet
        )
        self._smoothed = np.zeros(len(ACTION_UNITS))
        self._usual_lids = LowPass(USUAL_LIDS_SECONDS, 0.0)
        self._time = -math.inf

    def read(self, frame: Image, pose: Pose, time: float, head: Head) -> Reading:
        shared, table, dynamics = self._shared, self._shared.table, self._dynamics
        elapsed, self._time = time - self._time, time
        fit, measures = shared.measurer.measure(self._fitter, frame, pose, elapsed)
        active = table.intensities(measures, head)
        self._smoothed += -np.expm1(-elapsed / table.smoothing) * (active - self._smoothed)
        inputs, closure = self._smoothed.copy(), self._smoothed[_BLINK].item()
        inputs[_BLINK] = max(closure - self._usual_lids.update(closure, elapsed), 0)
        inputs = shared.gains * np.minimum(inputs, 1)
        if math.isinf(elapsed):
            dynamics.settle(inputs)
        else:
            dynamics.advance(inputs, elapsed * shared.time_scale)
        intensities = dict(zip(ACTION_UNITS, np.minimum(inputs, 1).tolist(), strict=True))
        emotions = _probabilities(table, dynamics.emotions)
        units = dict(zip(ACTION_UNITS, dynamics.units.tolist(), strict=True))
        landmarks = fit.in_image(pose).round(1).tolist()
        return Reading(
            group_by_valence(emotions),
            emotions,
            units,
            landmarks,
            dynamics.units,
            intensities["AU12"],
            unit_intensities=intensities,
            is_fleeting=intensities["AU45"] > LIDS_CLOSING,
        )

    def note(self, frame: Image, pose: Pose, time: float) -> None:
        """It reads no movement."""
