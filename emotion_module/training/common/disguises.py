"""Drawn things that people wear, or hold before their faces. All work in place on float greys.

`marks` are the eyes, the nose tip and the mouth corners in pixels, and `size` is the face's.
"""

import cv2
import numpy as np
from numpy.random import Generator

from emotion_module.core.arrays import Array
from emotion_module.training.common.augment import draw_hand

FRACTION_BITS = 3  # OpenCV draws between pixels when given fixed-point coordinates


def _fixed(points: Array) -> Array:
    return np.rint((points - 0.5) * 2**FRACTION_BITS).astype(np.int32)


def _blank(image: Array) -> Array:
    return np.zeros(image.shape, np.uint8)


def _paint(image: Array, stencil: Array, shade: Array | float, opacity: float = 1.0) -> None:
    image += stencil * np.float32(opacity / 255) * (shade - image)


def draw_mask(image: Array, marks: Array, size: float, yaw: float, rng: Generator) -> None:
    eyes, nose, mouth = marks[:2].mean(axis=0), marks[2], marks[3:].mean(axis=0)
    bridge = eyes + rng.uniform(0.25, 1.05) * (nose - eyes)
    centre, half = image.shape[1] / 2 - 0.08 * size * yaw, size * rng.uniform(0.38, 0.5)
    cheek = bridge[1] + size * rng.uniform(0, 0.1)
    chin = mouth[1] + size * rng.uniform(0.2, 0.36)
    side = np.array(((0.7, cheek - 0.02 * size), (1, cheek), (0.9, mouth[1]), (0.45, chin)))
    sides = np.vstack((side, side[::-1] * (-1, 1))) * (half, 1) + (centre, 0)
    outline = np.vstack((bridge, sides)) + rng.normal(0, 0.012 * size, (9, 2))
    stencil = cv2.fillPoly(_blank(image), [_fixed(outline)], (255,), cv2.LINE_AA, FRACTION_BITS)
    cells = ((3, 3), (3, 3), (24, 3), (30, 30))[rng.integers(4)]  # plain, pleated or printed
    cloth = 1 - rng.uniform(0, 0.4) * rng.random(cells, np.float32)
    shade = rng.choice((rng.uniform(10, 60), rng.uniform(60, 200), rng.uniform(200, 255)))
    _paint(image, stencil, float(shade) * cv2.resize(cloth, image.shape[::-1]))


def draw_glasses(image: Array, marks: Array, size: float, rng: Generator) -> None:
    gap = max(marks[1, 0] - marks[0, 0], 0.1 * size)
    axes = np.array((gap * rng.uniform(0.36, 0.47), size * rng.uniform(0.07, 0.16)))
    angles = np.linspace(0, 2 * np.pi, 16, endpoint=False)
    circle = np.column_stack((np.cos(angles), np.sin(angles)))
    rim = np.sign(circle) * np.abs(circle) ** rng.uniform(0.4, 1) * axes
    centres = marks[:2] + np.array((0, size * rng.uniform(-0.01, 0.04)))
    lenses = [_fixed(centre + rim) for centre in centres]
    if rng.random() < 0.45:
        tint = cv2.fillPoly(_blank(image), lenses, (255,), cv2.LINE_AA, FRACTION_BITS)
        _paint(image, tint, rng.uniform(5, 50), rng.uniform(0.5, 1))
    reach = np.array((axes[0], 0))
    temple = np.array((0.1 * size, 0))
    bars = [
        (centres[0] + reach, centres[1] - reach),
        (centres[0] - reach, centres[0] - reach - temple),
        (centres[1] + reach, centres[1] + reach + temple),
    ]
    lines = [*lenses, *(_fixed(np.array(bar)) for bar in bars)]
    thickness = max(round(size * rng.uniform(0.01, 0.035)), 1)
    frame = cv2.polylines(_blank(image), lines, True, (255,), thickness, cv2.LINE_AA, FRACTION_BITS)
    ink = rng.uniform(5, 60) if rng.random() < 0.85 else rng.uniform(150, 240)
    _paint(image, frame, ink, rng.uniform(0.5, 1))


def draw_obstacle(image: Array, size: float, rng: Generator) -> None:
    """A hand, a sleeve or a card, somewhere near the face in the image's middle."""
    margin = max(round((len(image) - 1.25 * size) / 2), 0)
    near = image[margin : len(image) - margin, margin : len(image) - margin]
    if rng.random() < 0.5:
        draw_hand(near, rng)
        return
    extent = rng.uniform(0.35, 1.0) * size, rng.uniform(0.6, 1.9) * size
    centre = (margin + rng.uniform(0, len(near), 2)).tolist()
    place = centre, extent, rng.choice((0, 90, rng.uniform(0, 180)))
    shade = (min(float(near.mean()) * rng.uniform(0.3, 1.8), 255),)
    if rng.random() < 0.5:
        cv2.ellipse(image, place, shade, -1)
    else:
        cv2.fillConvexPoly(image, cv2.boxPoints(place).astype(np.int32), shade)
