"""Everything that is measured on a face: the fitted shape's distances, and its textures."""

import math
from pathlib import Path

import numpy as np

from emotion_module.core.arrays import Image
from emotion_module.recognizers.facs.distances import measure_distances
from emotion_module.recognizers.facs.fitter import Fit, ShapeEvidence, ShapeFitter
from emotion_module.recognizers.facs.textures import Textures
from emotion_module.vision.pose import Pose


class Measurer:
    def __init__(self, shape_model: Path) -> None:
        self._evidence, self._textures = ShapeEvidence(shape_model), Textures()
        # The trial also spares the first face the network's start-up.
        _, trial = self.measure(self.new_fitter(), np.zeros((8, 8), np.uint8), Pose(4, 4, 8))
        self.names = tuple(trial)

    def new_fitter(self) -> ShapeFitter:
        return ShapeFitter(self._evidence)

    def measure(
        self, fitter: ShapeFitter, image: Image, pose: Pose, elapsed: float = math.inf
    ) -> tuple[Fit, dict[str, float]]:
        fit = fitter.fit(image, pose, elapsed)
        return fit, measure_distances(fit.frontal) | self._textures.measure(image, pose, fit.placed)
