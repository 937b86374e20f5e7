"""Where a face is in an image."""

import math
from typing import NamedTuple, Self

from emotion_module.core.arrays import Box

Head = tuple[float, float]  # yaw and pitch, in radians


class Pose(NamedTuple):
    """A square around a face, framed as Viola-Jones frames it, which may be tilted.

    Coordinates are in pixels from the image's top left corner; `roll` is in radians, clockwise.
    """

    x: float
    y: float
    size: float
    roll: float = 0.0

    @classmethod
    def filling(cls, shape: tuple[int, ...]) -> Self:
        """The pose of a face that an image of this shape is a crop of."""
        height, width = shape[:2]
        return cls(width / 2, height / 2, math.sqrt(width * height))

    def moved(self, right: float, down: float, growth: float = 0.0, turn: float = 0.0) -> "Pose":
        """Shifted along its own axes by fractions of its size, scaled by e^growth, and turned."""
        cos, sin = self.size * math.cos(self.roll), self.size * math.sin(self.roll)
        return Pose(
            self.x + cos * right - sin * down,
            self.y + sin * right + cos * down,
            self.size * math.exp(growth),
            self.roll + turn,
        )

    def move_to(self, other: "Pose") -> tuple[float, float, float, float]:
        """The arguments of `moved` that give `other`."""
        cos, sin = math.cos(self.roll) / self.size, math.sin(self.roll) / self.size
        dx, dy = other.x - self.x, other.y - self.y
        growth = math.log(other.size / self.size)
        return cos * dx + sin * dy, cos * dy - sin * dx, growth, other.roll - self.roll

    def distance(self, other: "Pose") -> float:
        """Between the centres, in sizes of the larger face."""
        return math.hypot(self.x - other.x, self.y - other.y) / max(self.size, other.size)

    def overlaps(self, other: "Pose") -> bool:
        return self.distance(other) < 0.5

    def box(self, shape: tuple[int, ...]) -> Box:
        """The upright x, y, width, height, cut to an image of this shape."""
        height, width = shape[:2]
        half = self.size / 2
        left = min(max(round(self.x - half), 0), width - 1)
        top = min(max(round(self.y - half), 0), height - 1)
        right = min(max(round(self.x + half), left + 1), width)
        bottom = min(max(round(self.y + half), top + 1), height)
        return left, top, right - left, bottom - top
