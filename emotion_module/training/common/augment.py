"""What a robot's camera does to a face: framing, distance, blur, light, noise and hands."""

import cv2
import numpy as np
import torch
from numpy.random import Generator

from emotion_module.core.arrays import Array, Image
from emotion_module.vision.crops import Region, crop
from emotion_module.vision.pose import Pose

BORDERS = (cv2.BORDER_REPLICATE, cv2.BORDER_REFLECT_101)


def jitter(pose: Pose, rng: Generator, shift: float, growth: float, turn: float) -> Pose:
    """Moved by normal steps with these deviations."""
    return pose.moved(*(rng.standard_normal(4) * (shift, shift, growth, turn)).tolist())


def any_border(rng: Generator) -> int:
    return BORDERS[rng.integers(len(BORDERS))]


def stretched_crop(
    grey: Image, pose: Pose, region: Region, rng: Generator, border: int = cv2.BORDER_REPLICATE
) -> Image:
    """A wider or narrower face: more or fewer columns, squeezed into the window."""
    columns = round(region.columns * np.exp(rng.normal(0, 0.06)))
    wide = region._replace(columns=columns, width=region.width * columns / region.columns)
    return cv2.resize(crop(grey, pose, wide, border), (region.columns, region.rows))


def degrade(grey: Image, rng: Generator, hands: float, smallest: float = 0.5) -> Array:
    """Float grey levels. `hands` is the chance of one over the face."""
    rows, columns = grey.shape
    chance = rng.random(6)
    image: Array = grey.astype(np.float32)
    if chance[0] < hands:
        draw_hand(image, rng)
    if chance[1] < 0.3:
        share = rng.uniform(smallest, 0.9)
        small = cv2.resize(image, None, fx=share, fy=share, interpolation=cv2.INTER_LINEAR)
        image = cv2.resize(small, (columns, rows))
    if chance[2] < 0.12:
        image = cv2.blur(image, ((3, 1), (1, 3), (3, 3))[rng.integers(3)])
    if chance[3] < 0.7:
        image = 255 * cv2.pow(image / 255, float(np.exp(rng.normal(0, 0.3))))
    if chance[4] < 0.4:
        image *= cv2.resize(rng.uniform(0.45, 1.1, (3, 3)).astype(np.float32), (columns, rows))
    if chance[5] < 0.3:
        noise = rng.standard_normal(image.shape, dtype=np.float32)
        image = image * rng.uniform(0.2, 1) + noise * rng.uniform(0.5, 3.5)
    return image


def draw_hand(image: Array, rng: Generator) -> None:
    """Draws a palm and fingers in about the skin's grey."""
    side = image.shape[1]
    skin = float(image[side // 4 : -side // 4, side // 4 : -side // 4].mean())
    skin = min(skin * rng.uniform(0.6, 1.4), 255)
    palm, angle = rng.uniform(-0.05, 1.05, 2) * image.shape[::-1], rng.uniform(0, 2 * np.pi)
    along, across = np.array(((np.cos(angle), np.sin(angle)), (-np.sin(angle), np.cos(angle))))
    width = side * rng.uniform(0.06, 0.12)
    for finger in (-1.5, -0.5, 0.5, 1.5):
        root = palm + across * finger * width
        tip = root + (along + across * finger * 0.08) * width * rng.uniform(3, 5)
        ends = root.astype(int).tolist(), tip.astype(int).tolist()
        cv2.line(image, *ends, (skin * 0.7,), int(width) + 1)
        cv2.line(image, *ends, (skin * rng.uniform(0.9, 1),), max(int(width) - 1, 1))
    cv2.circle(image, palm.astype(int).tolist(), int(2 * width), (skin,), -1)


def as_batch(windows: list[Array]) -> torch.Tensor:
    """NxCxHxW, from HxW windows or CxHxW stacks."""
    batch = torch.from_numpy(np.stack(windows))
    return batch[:, None] if batch.ndim == 3 else batch
