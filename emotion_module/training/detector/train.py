"""Trains the learned detector: for each 4x4 cell, a score and the pose of the face there."""

import math

import cv2
import numpy as np
import torch
from numpy.random import Generator
from torch import nn
from torch.nn import functional

from emotion_module.core.arrays import Array, Image
from emotion_module.training.common.augment import as_batch, degrade
from emotion_module.training.common.layers import Residual, convolution
from emotion_module.training.common.loop import fit
from emotion_module.training.common.pools import Pool
from emotion_module.training.common.portraits import Portrait, load_portraits, split_portraits
from emotion_module.training.common.quantise import export_quantised
from emotion_module.training.common.recipe import Job
from emotion_module.training.common.scenes import Scene, empty_scenes, peopled_scenes, scenery
from emotion_module.training.common.staging import Chances, stage
from emotion_module.vision.crops import Region, crop
from emotion_module.vision.detectors.learned import MIDDLE_SIZE, SIZES, STRIDE, local_contrast
from emotion_module.vision.pose import Pose

SIDE = 56
PATCH = Region(SIDE, SIDE, 1.0)
CANVAS = Region(72, 72, 2.4)
CHANCES = Chances(obstacle=0.06, scenery=0.7, cut=0.04)
FACE_SHARE, PEOPLED_SHARE = 0.62, 0.35  # of the patches; of the backgrounds
# A cell this near a face's centre, in face sizes, must fire. Out to the second, it may.
MUST_FIRE, MAY_FIRE = 0.17, 0.45
HARDEST_PER_PATCH = 4
POSE_WEIGHTS = torch.tensor([3.0, 3.0, 2.0, 1.0])
_CELL_Y, _CELL_X = np.mgrid[: SIDE // STRIDE, : SIDE // STRIDE] * STRIDE + 0.5


def _network() -> nn.Module:
    network = nn.Sequential(
        convolution(1, 16, stride=2),
        convolution(16, 32, stride=2),
        Residual(32),
        Residual(32),
        convolution(32, 32),
        last := nn.Conv2d(32, 5, 1),
    )
    last.state_dict()["bias"][0] = -4  # nearly every cell is empty
    return network


def _mark(target: Array, face: Pose, wanted: bool) -> None:
    """The first plane is 1 where a cell must fire, 0 where it must not, and -1 where it may."""
    right, down = (face.x - _CELL_X) / face.size, (face.y - _CELL_Y) / face.size
    distance = np.hypot(right, down)
    target[0, distance < MAY_FIRE] = -1
    if wanted:
        near = distance < max(MUST_FIRE, 0.72 * STRIDE / face.size)
        target[0, near] = 1
        target[1:3, near] = right[near], down[near]
        target[3:, near] = (math.log(face.size / MIDDLE_SIZE),), (face.roll,)


def _background(scene: Scene, target: Array, rng: Generator) -> Image:
    place = scene.anywhere(45, rng)
    for face in scene.faces:
        right, down, growth, _ = place.move_to(face)
        if (size := SIDE * math.exp(growth)) < 1.6 * SIZES[1]:
            _mark(target, Pose(SIDE * (right + 0.5), SIDE * (down + 0.5), size), wanted=False)
    patch = crop(scene.grey, place, PATCH, cv2.BORDER_REPLICATE)
    return 255 - patch if not scene.faces and rng.random() < 0.2 else patch


def _paste(patch: Image, canvas: Image, face: Pose) -> Image:
    """The canvas, whose middle is the face, fades into the patch at its edges."""
    side = round(face.size * CANVAS.width)
    small = cv2.resize(canvas, (side, side), interpolation=cv2.INTER_AREA)
    to_patch = Region(side, side, CANVAS.width).to_image(
        face._replace(x=face.x - 0.5, y=face.y - 0.5)
    )
    solid = cv2.blur(np.ones((side, side), np.float32), (5, 5), borderType=cv2.BORDER_CONSTANT)
    alpha = cv2.warpAffine(solid, to_patch, (SIDE, SIDE))
    pasted = cv2.warpAffine(small, to_patch, (SIDE, SIDE), borderMode=cv2.BORDER_REPLICATE)
    return cv2.blendLinear(pasted, patch, alpha, 1 - alpha)


def _example(
    scene: Scene, portrait: Portrait | None, backdrops: list[Image], rng: Generator
) -> tuple[Array, Array]:
    target = np.zeros((5, *_CELL_X.shape), np.float32)
    patch = _background(scene, target, rng)
    if portrait:
        size = SIZES[0] * (SIZES[1] / SIZES[0]) ** rng.uniform(-0.05, 1.03)
        x, y = rng.uniform(0.15 * size, SIDE - 0.15 * size, 2).tolist()
        face = Pose(x, y, size, float(np.clip(0.16 * rng.standard_t(4), -0.75, 0.75)))
        staged = stage(portrait, CANVAS, CHANCES, backdrops, rng)
        patch = _paste(patch, staged.canvas, face)
        _mark(target, face, wanted=not staged.covered)
    # Dim rooms matter here, as the logarithm brings their noise out.
    seen = degrade(patch, rng, hands=0, smallest=0.65) * min(rng.uniform(0.1, 4), 1)
    return local_contrast(np.clip(seen, 0, 255).astype(np.uint8)), target


def _loss(answers: torch.Tensor, targets: torch.Tensor) -> torch.Tensor:
    scores, must, must_not = answers[:, 0], targets[:, 0] > 0, targets[:, 0] == 0
    hardest = scores[must_not].topk(HARDEST_PER_PATCH * len(scores)).values
    misses = (answers - targets).permute(0, 2, 3, 1)[must][:, 1:].abs() @ POSE_WEIGHTS
    found = functional.softplus(-scores[must]) + misses
    return (found.sum() + functional.softplus(hardest).sum()) / must.sum().clamp(min=1)


def train(job: Job) -> None:
    recipe = job.recipe
    faces, unseen = split_portraits(load_portraits(job), job)
    empty = empty_scenes(job)
    peopled = peopled_scenes(portrait for each in faces.folders for portrait in each)
    scenes = Pool((empty, peopled), (1 - PEOPLED_SHARE, PEOPLED_SHARE))
    backdrops = scenery(empty, np.random.default_rng(recipe.seed))
    torch.manual_seed(recipe.seed)
    network = _network()

    def batch(pool: Pool[Portrait], size: int, rng: Generator) -> tuple[torch.Tensor, torch.Tensor]:
        drawn = zip(scenes.draw(size, rng), pool.draw(size, rng), strict=True)
        examples = [
            _example(scene, portrait if index < FACE_SHARE * size else None, backdrops, rng)
            for index, (scene, portrait) in enumerate(drawn)
        ]
        patches, targets = zip(*examples, strict=True)
        return as_batch(list(patches)), as_batch(list(targets))

    def batch_loss(rng: Generator) -> torch.Tensor:
        patches, targets = batch(faces, recipe.batch, rng)
        return _loss(network(patches).float(), targets)

    patches, targets = batch(unseen, 8 * recipe.batch, np.random.default_rng(recipe.seed))
    fit(
        network,
        batch_loss,
        recipe,
        job.work / "detector.pt",
        lambda: f"held out: loss {_loss(network(patches), targets):.3f}",
    )
    metadata, layers = job.describe(kind="detector"), [f"/{index}/" for index in range(1, 5)]
    export_quantised(
        job,
        network,
        {"image": patches},
        ["cells"],
        metadata,
        layers,
        lambda a: a[:, 0] > 0,
        any_size=True,
    )
