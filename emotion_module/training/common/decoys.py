"""Patches without a face, for the follower to learn from."""

import string
from pathlib import Path

import cv2
import numpy as np
from numpy.random import Generator
from tqdm import tqdm

from emotion_module.core.arrays import Image
from emotion_module.media.images import IMAGE_SUFFIXES, read_image
from emotion_module.training.common.stills import is_held_out
from emotion_module.vision.crops import Region, crop, to_grey
from emotion_module.vision.detectors.cascade import Detector
from emotion_module.vision.pose import Pose

HELD_OUT_SCENES_PERCENT = 30
# Cut as the face stills are, so that a padded edge does not give a face away.
REGION = Region(56, 56, 1.15)
SCENE_SIDES = (400, 320, 260, 210, 170, 140, 110, 85, 65, 50)
SIGNS = 12_000


def make_decoys(folder: Path, rng: Generator) -> list[Image]:
    """Patches that fool Viola-Jones, as many at random, and drawn signs."""
    detector, fooling, random = Detector(), [], []
    paths = [path for path in sorted(folder.iterdir()) if path.suffix.lower() in IMAGE_SUFFIXES]
    for path in tqdm([p for p in paths if not is_held_out(p.name, HELD_OUT_SCENES_PERCENT)]):
        scene = to_grey(read_image(path))
        for turns in range(8):
            view = np.ascontiguousarray(np.rot90(scene if turns < 4 else 255 - scene, turns))
            fooling += _false_finds(detector, view)
            for x, y, size, roll in rng.random((30, 4)):
                pose = Pose(x * view.shape[1], y * view.shape[0], 20 * 10**size, roll**4)
                random.append(crop(view, pose, REGION))
    signs = [_sign(random[rng.integers(len(random))], rng) for _ in range(SIGNS)]
    return random + signs + fooling * max(len(random) // max(len(fooling), 1), 1)


def _false_finds(detector: Detector, scene: Image) -> list[Image]:
    patches = []
    for longest in SCENE_SIDES:
        share = longest / max(scene.shape)
        small = cv2.resize(scene, None, fx=share, fy=share, interpolation=cv2.INTER_AREA)
        for x, y, size, _ in detector.at_window_size(small):
            patches.append(crop(scene, Pose(x / share, y / share, size / share), REGION))
    return patches


def _sign(background: Image, rng: Generator) -> Image:
    """A pale shape with rows of dark marks: what signs, dials and posters share with faces."""
    side = 2 * REGION.columns
    patch = cv2.resize(background, (side, side))
    corners = rng.choice((4, 4, 6, 24))
    angles = np.linspace(0, 2 * np.pi, corners, endpoint=False) + rng.integers(2) * np.pi / corners
    outline = np.column_stack((np.cos(angles), np.sin(angles))) * rng.uniform(0.35, 0.65, 2)
    paper = rng.uniform(130, 255)
    cv2.fillPoly(patch, [((outline + 0.5) * side).astype(np.int32)], (paper,))
    ink = (paper * rng.uniform(0, 0.6),)
    for height in rng.uniform(0.25, 0.85, rng.integers(1, 5)):
        text = "".join(
            rng.choice(list(string.ascii_letters + "0123456789     "), rng.integers(2, 9))
        )
        font, scale, stroke = int(rng.integers(5)), rng.uniform(0.3, 0.8), int(rng.integers(1, 3))
        (width, _), _ = cv2.getTextSize(text, font, scale, stroke)
        cv2.putText(
            patch, text, ((side - width) // 2, int(height * side)), font, scale, ink, stroke
        )
    return cv2.resize(patch, background.shape[::-1], interpolation=cv2.INTER_AREA)
