"""Reads action units from a batch of points, so that the points learn what the units need."""

import numpy as np
import torch
from torch import Tensor

from emotion_module.core.arrays import Array
from emotion_module.recognizers.facs import points
from emotion_module.recognizers.facs.distances import measure_distances
from emotion_module.recognizers.facs.shape_model import ShapeModel, rigid_fit
from emotion_module.recognizers.facs.unit_table import turn_of
from emotion_module.training.common.taught_faces import TaughtFace
from emotion_module.training.units.network import UnitNetwork
from emotion_module.training.units.train import lessons_of, rest_and_spread

STEP = 1e-4


class UnitReader:
    """It is fitted once, to the teacher's own points, and has the distances but not the filters."""

    def __init__(
        self, model: ShapeModel, faces: list[TaughtFace], shapes: Array, steps: int
    ) -> None:
        self._mean = model.mean
        parted = model.mean.copy()
        parted[list(points.INNER_LIPS[5:]), 1] += 0.05  # or the lips' gap would have no slope
        at_rest = measure_distances(parted)
        moved = [
            list(measure_distances(parted + STEP * m.reshape(-1, 3)).values()) for m in model.modes
        ]
        # The distances are nearly linear in the modes' weights, and those are so in the points.
        slopes = model.modes.T @ ((np.array(moved) - list(at_rest.values())) / STEP)
        self._slopes = torch.tensor(slopes, dtype=torch.float32)
        values = self._distances(torch.tensor(shapes, dtype=torch.float32)).numpy()
        trend, spreads, scores = rest_and_spread(values, faces)
        self._trend, self._spreads = torch.tensor(trend).float(), torch.tensor(spreads).float()
        targets, votes = lessons_of(faces)
        self.units = UnitNetwork(list(at_rest), targets.numpy())
        self.units.fit(torch.from_numpy(scores), targets, votes, steps)

    def scores(self, shapes: Tensor, faces: list[TaughtFace]) -> Tensor:
        turns = torch.tensor([(1.0, *turn_of(*face.head)) for face in faces])
        return (self._distances(shapes) - turns @ self._trend) / self._spreads

    def _distances(self, shapes: Tensor) -> Tensor:
        fits = [rigid_fit(shape, self._mean) for shape in shapes.detach().double().numpy()]
        matrices, offsets = (torch.tensor(np.array(x)).float() for x in zip(*fits, strict=True))
        scales = matrices[:, 0].square().sum(dim=1)[:, None, None]
        frontal = (shapes - offsets[:, None]) @ matrices.transpose(1, 2) / scales
        return frontal.flatten(1) @ self._slopes
