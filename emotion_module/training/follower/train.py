"""Trains the follower: from one window, a pose correction, face or not, and covered or not."""

import cv2
import numpy as np
import torch
from numpy.random import Generator
from torch import nn
from torch.nn import functional

from emotion_module.core.arrays import Array, Image
from emotion_module.training.common.augment import any_border, as_batch, degrade, draw_hand, jitter
from emotion_module.training.common.decoys import make_decoys
from emotion_module.training.common.export import export
from emotion_module.training.common.layers import convolution
from emotion_module.training.common.loop import fit
from emotion_module.training.common.recipe import Job
from emotion_module.training.common.stills import stills_with_points
from emotion_module.training.common.teacher import pose_of
from emotion_module.vision.crops import Region, crop, standardise
from emotion_module.vision.follower import rough_pose_of_crop
from emotion_module.vision.pose import Pose

# Of each batch: faces, then decoys; the rest are parts of faces, which are not faces either.
FACES, DECOYS = 0.68, 0.28
COVERED_SHARE = 0.12  # of the inner face
POSE_WEIGHTS = torch.tensor([8.0, 8.0, 5.0, 3.0])

Placed = tuple[Image, Pose]


def _network() -> nn.Module:
    return nn.Sequential(
        convolution(1, 16, stride=2, kernel=5),
        convolution(16, 32, stride=2),
        convolution(32, 32),
        convolution(32, 64, stride=2),
        convolution(64, 64, stride=2),
        nn.Flatten(),
        nn.Linear(256, 128),
        nn.ReLU(),
        nn.Linear(128, 6),
    )


def _occlude(window: Array, rng: Generator) -> bool:
    """Puts a hand, a sleeve or a card on the window, and says whether that hides the face."""
    side, before = len(window), window.copy()
    if rng.random() < 0.5:
        draw_hand(window, rng)
    else:
        size = rng.uniform(0.3, 0.8) * side, rng.uniform(0.5, 1.6) * side
        place = rng.uniform(0, side, 2).tolist(), size, rng.choice((0, 90, rng.uniform(0, 180)))
        shade = (min(float(window.mean()) * rng.uniform(0.3, 1.8), 255),)
        if rng.random() < 0.5:
            cv2.ellipse(window, place, shade, -1)
        else:
            cv2.fillConvexPoly(window, cv2.boxPoints(place).astype(np.int32), shade)
    inner = np.s_[side // 4 : -side // 8, side // 4 : -side // 4]
    return bool((window[inner] != before[inner]).mean() > COVERED_SHARE)


def _example(
    faces: list[Placed], decoys: list[Image], region: Region, rng: Generator
) -> tuple[Array, tuple[float, ...]]:
    kind = rng.random()
    if FACES <= kind < FACES + DECOYS:
        image = decoys[rng.integers(len(decoys))]
        if rng.random() < 0.4:  # blends keep a few scenes from being learned by heart
            image = cv2.addWeighted(image, 0.65, decoys[rng.integers(len(decoys))], 0.35, 0)
        true = rough_pose_of_crop(image)
    else:
        image, true = faces[rng.integers(len(faces))]
        if kind >= FACES:
            true = jitter(true, rng, 0.2, 0, 0.3).moved(0, 0, rng.uniform(-1.4, -0.85))
    # Most frames need a small, exact correction; a few need a long reach.
    reach = rng.choice((0.25, 0.6, 1.2))
    seen = jitter(true, rng, 0.12 * reach, 0.16 * reach, 0.28 * reach)
    window = crop(image, seen, region, any_border(rng))
    right, down, growth, turn = seen.move_to(true)
    if rng.random() < 0.5:
        window, right, turn = window[:, ::-1].copy(), -right, -turn
    covered = rng.random() < 0.35 and _occlude(window, rng)
    window = standardise(degrade(window, rng, hands=0, smallest=0.6))
    return window, (right, down, growth, turn, float(kind < FACES), float(covered))


def train(job: Job) -> None:
    recipe, region = job.recipe, job.region("face_region")
    labelled = [pair for n in recipe.stills for pair in stills_with_points(job.data, n, job.cache)]
    faces = [(still.grey, pose_of(points)) for still, points in labelled if not still.held_out]
    unseen = [(still.grey, pose_of(points)) for still, points in labelled if still.held_out]
    decoys = make_decoys(job.data / recipe.scenes, np.random.default_rng(recipe.seed))
    torch.manual_seed(recipe.seed)
    network = _network()

    def batch(pool: list[Placed], size: int, rng: Generator) -> tuple[torch.Tensor, torch.Tensor]:
        windows, targets = zip(
            *(_example(pool, decoys, region, rng) for _ in range(size)), strict=True
        )
        return as_batch(list(windows)), torch.tensor(targets, dtype=torch.float32)

    def batch_loss(rng: Generator) -> torch.Tensor:
        windows, targets = batch(faces, recipe.batch, rng)
        answers = network(windows).float()
        misses = (answers[:, :4] - targets[:, :4]).abs() @ POSE_WEIGHTS
        face_loss, cover_loss = functional.binary_cross_entropy_with_logits(
            answers[:, 4:], targets[:, 4:], reduction="none"
        ).T
        return ((misses + cover_loss) * targets[:, 4] + 3 * face_loss).mean()

    windows, targets = batch(unseen or faces, 2000, np.random.default_rng(recipe.seed))

    def validate() -> str:
        answers, is_face = network(windows), targets[:, 4] > 0
        misses = (answers - targets)[is_face, :4].abs().mean(dim=0).numpy().round(3)
        right = ((answers[:, 4:] > 0) == (targets[:, 4:] > 0)).float()
        return (
            f"held out: pose error {misses}, face {right[:, 0].mean():.1%}, "
            f"covered {right[is_face, 1].mean():.1%}"
        )

    fit(network, batch_loss, recipe, job.work / "follower.pt", validate)
    metadata = job.describe(kind="follower", region=region)
    export(network, {"window": windows[:8]}, ["answer"], metadata, job.output)
