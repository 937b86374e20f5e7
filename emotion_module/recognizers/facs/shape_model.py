"""The point-distribution model: a mean face in 3D, and how real faces depart from it."""

from dataclasses import dataclass
from typing import Any, Self

import cv2
import numpy as np

from emotion_module.core.arrays import Array
from emotion_module.recognizers.facs import points

RIGID = list(points.RIGID)
MAX_DEVIATIONS = 4.0


def rigid_fit(shape: Array, reference: Array) -> tuple[Array, Array]:
    """`matrix` and `offset` for which `reference @ matrix + offset` best matches `shape`.

    The matrix is a rotation times a scale (Procrustes), found from points that expressions
    do not move.
    """
    moving, fixed = shape[RIGID], reference[RIGID]
    moving_centre, fixed_centre = moving.mean(axis=0), fixed.mean(axis=0)
    fixed = fixed - fixed_centre
    stretches, left, right = cv2.SVDecomp(fixed.T @ (moving - moving_centre))
    matrix = left @ right * (stretches.sum() / (fixed**2).sum())
    return matrix, moving_centre - fixed_centre @ matrix


def remove_pose(shape: Array, matrix: Array, offset: Array) -> Array:
    return (shape - offset) @ matrix.T / (matrix[0] @ matrix[0])


@dataclass(frozen=True)
class ShapeModel:
    """shape = mean + weights @ modes, in units of the distance between the outer eye corners."""

    mean: Array  # 75x3
    modes: Array  # Mx225, orthonormal
    deviations: Array  # of each weight

    @classmethod
    def learn(cls, shapes: Array, mode_count: int) -> Self:
        """From Nx75x3 shapes that include their mirror images, so that the mean faces forward."""
        mean = shapes.mean(axis=0)
        for _ in range(2):
            mean = mean - mean[list(points.EYE_CORNERS)].mean(axis=0)
            mean = mean / np.linalg.norm(np.subtract(*mean[list(points.OUTER_EYE_CORNERS)]))
            frontal = np.array([remove_pose(shape, *rigid_fit(shape, mean)) for shape in shapes])
            mean = frontal.mean(axis=0)
        variances, modes = np.linalg.eigh(np.cov(frontal.reshape(len(shapes), -1).T))
        return cls(mean, modes.T[::-1][:mode_count], np.sqrt(variances[::-1][:mode_count]))

    @classmethod
    def from_lists(cls, lists: dict[str, Any]) -> Self:
        return cls(*(np.array(lists[key]) for key in ("mean", "modes", "deviations")))

    def to_lists(self) -> dict[str, Any]:
        return {key: array.round(6).tolist() for key, array in vars(self).items()}

    def weights(self, frontal: Array) -> Array:
        """Those of the nearest plausible shape."""
        limit = MAX_DEVIATIONS * self.deviations
        return np.minimum(np.maximum(self.modes @ (frontal - self.mean).ravel(), -limit), limit)

    def shape(self, weights: Array) -> Array:
        return self.mean + (weights @ self.modes).reshape(-1, 3)
