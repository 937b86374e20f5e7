"""Trains the follower: from one window, where the face is, where it points, and what hides it."""

import numpy as np
import torch
from numpy.random import Generator
from torch import nn
from torch.nn import functional

from emotion_module.core.arrays import Array, Image
from emotion_module.training.common.augment import as_batch, degrade, jitter
from emotion_module.training.common.layers import convolution
from emotion_module.training.common.loop import fit
from emotion_module.training.common.pools import Pool
from emotion_module.training.common.portraits import Portrait, load_portraits, split_portraits
from emotion_module.training.common.quantise import export_quantised
from emotion_module.training.common.recipe import Job
from emotion_module.training.common.scenes import empty_scenes, peopled_scenes, scenery
from emotion_module.training.common.staging import Chances, Staged, stage
from emotion_module.training.follower.decoys import make_decoys, middle_of
from emotion_module.vision.crops import Region, crop, standardise_face
from emotion_module.vision.pose import Pose

CANVAS = Region(72, 72, 2.0)
CHANCES = Chances(turn=0.22, mask=0.1, obstacle=0.22, scenery=0.3, backlight=0.13, cut=0.12)
VIEWS = 2  # of each staged face, since staging costs more than a view
FACE_SHARE = 0.72  # of each batch; the rest are the harder half of twice as many decoys
PART_CHANCE = 0.04  # that a view shows only part of its face, which is no face either
POSE, FACE, HIDDEN, HEAD = slice(0, 4), 4, slice(5, 7), slice(7, 9)
POSE_WEIGHTS, HEAD_WEIGHT, FACE_WEIGHT = torch.tensor([8.0, 8.0, 5.0, 3.0]), 2.0, 4.0
INEXACT_WEIGHT = 0.4  # of a pose that comes from a box

Example = tuple[Array, tuple[float, ...]]  # a window; its nine answers, and its pose's weight


def _network(width: int, region: Region) -> nn.Module:
    cells = -(-region.columns // 16) * -(-region.rows // 16)
    return nn.Sequential(
        convolution(1, width, stride=2, kernel=5),
        convolution(width, 2 * width, stride=2),
        convolution(2 * width, 2 * width),
        convolution(2 * width, 4 * width, stride=2),
        convolution(4 * width, 4 * width, stride=2),
        nn.Flatten(),
        nn.Linear(4 * width * cells, 128),
        nn.ReLU(),
        nn.Linear(128, HEAD.stop),
    )


def _view(image: Image, true: Pose, region: Region, rng: Generator) -> tuple[Array, Pose]:
    # Most frames need a small, exact correction; a few need a long reach.
    reach = (0.2, 0.2, 0.6, 1.2)[rng.integers(4)]
    seen = jitter(true, rng, 0.12 * reach, 0.16 * reach, 0.28 * reach)
    return standardise_face(degrade(crop(image, seen, region), rng, hands=0, smallest=0.6)), seen


def _face(staged: Staged, exact: bool, region: Region, rng: Generator) -> Example:
    if rng.random() < PART_CHANCE:
        part = jitter(staged.pose, rng, 0.2, 0, 0.3).moved(0, 0, rng.uniform(-1.4, -0.85))
        return _view(staged.canvas, part, region, rng)[0], (0.0,) * 10
    window, seen = _view(staged.canvas, staged.pose, region, rng)
    answers = (*seen.move_to(staged.pose), 1, staged.covered, staged.mouth_hidden, *staged.head)
    return window, (*answers, 1 if exact else INEXACT_WEIGHT)


def _loss(answers: torch.Tensor, targets: torch.Tensor) -> torch.Tensor:
    misses = (answers - targets[:, :-1]).abs()
    placing = misses[:, POSE] @ POSE_WEIGHTS * targets[:, -1] + HEAD_WEIGHT * misses[:, HEAD].sum(1)
    doubts = functional.binary_cross_entropy_with_logits(answers, targets[:, :-1], reduction="none")
    of_faces = (placing + doubts[:, HIDDEN].sum(dim=1)) * targets[:, FACE]
    return (of_faces + FACE_WEIGHT * doubts[:, FACE]).mean()


def train(job: Job) -> None:
    recipe, region = job.recipe, job.region("face_region")
    faces, unseen = split_portraits(load_portraits(job), job)
    empty, rng = empty_scenes(job), np.random.default_rng(recipe.seed)
    backdrops = scenery(empty, rng)
    decoys = make_decoys(empty + peopled_scenes(p for each in faces.folders for p in each), rng)
    torch.manual_seed(recipe.seed)
    network = _network(recipe.width, region)

    def hard_decoys(count: int, rng: Generator) -> list[Example]:
        windows = [
            _view(decoy[:, :: rng.integers(2) * 2 - 1], middle_of(decoy), region, rng)[0]
            for decoy in decoys.draw(2 * count, rng)
        ]
        was_training = network.training
        with torch.no_grad():
            hardest = network.eval()(as_batch(windows))[:, FACE].topk(count).indices
        network.train(was_training)
        return [(windows[index], (0.0,) * 10) for index in hardest]

    def batch(pool: Pool[Portrait], size: int, rng: Generator) -> tuple[torch.Tensor, torch.Tensor]:
        examples = []
        for portrait in pool.draw(int(FACE_SHARE * size / VIEWS), rng):
            staged = stage(portrait, CANVAS, CHANCES, backdrops, rng)
            examples += [_face(staged, portrait.exact, region, rng) for _ in range(VIEWS)]
        windows, targets = zip(*examples, *hard_decoys(size - len(examples), rng), strict=True)
        return as_batch(list(windows)), torch.from_numpy(np.array(targets, np.float32))

    def batch_loss(rng: Generator) -> torch.Tensor:
        windows, targets = batch(faces, recipe.batch, rng)
        return _loss(network(windows).float(), targets)

    windows, targets = batch(unseen, 16 * recipe.batch, rng)

    def validate() -> str:
        answers, is_face = network(windows), targets[:, FACE] > 0
        misses = (answers - targets[:, :-1])[is_face].abs().mean(dim=0).numpy().round(3)
        right = ((answers > 0) == (targets[:, :-1] > 0)).float()
        return (
            f"held out: pose error {misses[POSE]}, head {misses[HEAD]}, face "
            f"{right[:, FACE].mean():.1%}, hidden {right[is_face, HIDDEN].mean():.1%}"
        )

    fit(network, batch_loss, recipe, job.work / "follower.pt", validate)
    metadata = job.describe(kind="follower", region=region)
    layers = [f"/{index}/" for index in range(1, 5)]
    export_quantised(
        job, network, {"window": windows}, ["answer"], metadata, layers, lambda a: a[:, FACE] > 0
    )
