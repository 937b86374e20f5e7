"""Patches without a face, for the follower to learn from."""

import string
from collections.abc import Iterator

import cv2
import numpy as np
from numpy.random import Generator
from tqdm import tqdm

from emotion_module.config.resolver import shipped_model
from emotion_module.core.arrays import Image
from emotion_module.training.common.pools import Pool
from emotion_module.training.common.scenes import Scene
from emotion_module.vision.crops import Region, crop
from emotion_module.vision.detectors.learned import LearnedDetector
from emotion_module.vision.detectors.viola_jones import ViolaJones
from emotion_module.vision.pose import Pose

# Half are cut as tightly as most faces are, so that a padded edge does not give a face away.
REGIONS = Region(40, 40, 1.15), Region(68, 68, 1.95)
FACE_SIZE = 35.0  # of the face that a patch would hold in its middle
DOUBTFUL = -2.5  # log-odds; far below what the detector proposes, to find enough
SMALLEST, RANDOM_PER_VIEW, SIGNS_PER_SCENE = 20, 4, 3
SHARES = {"learned": 0.55, "viola-jones": 0.2, "random": 0.2, "signs": 0.05}


def make_decoys(scenes: list[Scene], rng: Generator) -> Pool[Image]:
    """Patches that fool either detector, some at random, and drawn signs."""
    learned, cascade = LearnedDetector(shipped_model("detector"), DOUBTFUL), ViolaJones()
    patches: dict[str, list[Image]] = {kind: [] for kind in SHARES}
    for scene in tqdm(scenes, "finding decoys"):
        for index, view in enumerate(_views(scene)):
            found = {
                "learned": learned.new_search(
                    view.grey.shape, SMALLEST * rng.uniform(0.8, 1.6)
                ).first_look(view.grey),
                "random": [view.anywhere(SMALLEST, rng) for _ in range(RANDOM_PER_VIEW)],
            }
            if index < 2:  # it is ten times as slow
                found["viola-jones"] = [
                    *cascade.new_search(view.grey.shape, 24).first_look(view.grey)
                ]
            for kind, poses in found.items():
                empty = (pose for pose in poses if not view.shows_face_at(pose))
                patches[kind] += [crop(view.grey, p, REGIONS[rng.integers(2)]) for p in empty]
    backgrounds = patches["random"][: SIGNS_PER_SCENE * len(scenes)]
    patches["signs"] = [_sign(patch, rng) for patch in backgrounds if len(patch) == REGIONS[0].rows]
    return Pool(patches.values(), SHARES.values())


def middle_of(decoy: Image) -> Pose:
    return Pose(len(decoy) / 2, len(decoy) / 2, FACE_SIZE)


def _views(scene: Scene) -> Iterator[Scene]:
    yield scene
    if not scene.faces:
        for turns in range(1, 8):
            grey = scene.grey if turns % 2 == 0 else 255 - scene.grey
            yield Scene(np.ascontiguousarray(np.rot90(grey, turns // 2)))


def _sign(background: Image, rng: Generator) -> Image:
    """A pale shape with rows of dark marks: what signs, dials and posters share with faces."""
    side = 3 * len(background)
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
