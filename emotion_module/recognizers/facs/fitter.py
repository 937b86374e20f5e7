"""Fits the shape model to one person's face, each frame from the last."""

import math
from pathlib import Path
from typing import NamedTuple

import numpy as np

from emotion_module.core.arrays import Array, Image
from emotion_module.core.filters import blend_share
from emotion_module.core.model_file import ModelFile
from emotion_module.recognizers.facs.shape_model import ShapeModel, remove_pose, rigid_fit
from emotion_module.vision.crops import Region, crop, standardise
from emotion_module.vision.pose import Pose

SHAPE_SECONDS = 0.02  # short enough to let a blink through


class Fit(NamedTuple):
    frontal: Array  # 75x3 with the pose removed, in eye-corner distances
    placed: Array  # 75x2 as seen, in face sizes along the axes of the tracker's pose

    def in_image(self, pose: Pose) -> Array:
        cos, sin = pose.size * math.cos(pose.roll), pose.size * math.sin(pose.roll)
        return self.placed @ np.array(((cos, sin), (-sin, cos))) + (pose.x, pose.y)


class ShapeEvidence:
    """The network that proposes a place for each point, and the model that constrains them."""

    def __init__(self, path: Path) -> None:
        self._file = ModelFile(path, "shape")
        self._region = Region(*self._file.metadata["region"])
        self.model = ShapeModel.from_lists(self._file.metadata["shape_model"])

    def propose(self, image: Image, pose: Pose) -> Array:
        window = standardise(crop(image, pose, self._region))
        return self._file.run(["points"], {"window": window[None, None]})[0][0].astype(float)


class ShapeFitter:
    def __init__(self, evidence: ShapeEvidence) -> None:
        self._evidence = evidence
        self._weights: Array | None = None
        self._frontal = evidence.model.mean

    def fit(self, image: Image, pose: Pose, elapsed: float = math.inf) -> Fit:
        model, proposed = self._evidence.model, self._evidence.propose(image, pose)
        matrix, offset = rigid_fit(proposed, self._frontal)
        weights = model.weights(remove_pose(proposed, matrix, offset))
        if self._weights is not None:
            weights = self._weights + blend_share(elapsed, SHAPE_SECONDS) * (
                weights - self._weights
            )
        self._weights, self._frontal = weights, model.shape(weights)
        return Fit(self._frontal, (self._frontal @ matrix + offset)[:, :2])
