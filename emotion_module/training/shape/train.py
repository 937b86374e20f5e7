"""Trains the shape model, and the network that gives it evidence of where each point is."""

import math

import numpy as np
import torch
from numpy.random import Generator
from torch import nn

from emotion_module.core.arrays import Array
from emotion_module.recognizers.facs import points
from emotion_module.recognizers.facs.shape_model import ShapeModel
from emotion_module.training.common.augment import any_border, as_batch, degrade, jitter
from emotion_module.training.common.export import export
from emotion_module.training.common.layers import Residual, convolution
from emotion_module.training.common.loop import fit
from emotion_module.training.common.recipe import Job
from emotion_module.training.common.stills import Still, stills_with_points
from emotion_module.training.common.teacher import pose_of
from emotion_module.vision.crops import Region, crop, standardise
from emotion_module.vision.pose import Pose

MODES = 48
# Pairs whose distance an action unit reads: the lips' gap, the lids' gaps, the mouth's width.
GAPS = (
    (points.INNER_LIPS[2], points.RIGHT_EYE[2], points.LEFT_EYE[2], points.OUTER_LIPS[0]),
    (points.INNER_LIPS[6], points.RIGHT_EYE[6], points.LEFT_EYE[6], points.OUTER_LIPS[6]),
)

Labelled = tuple[Still, Array, Pose]


class ShapeNetwork(nn.Module):
    """From a 64x64 window to 75x3 points, in face sizes along the pose's axes."""

    def __init__(self, mean: Array) -> None:
        super().__init__()
        self.trunk = nn.Sequential(
            convolution(1, 16, stride=2, kernel=5),
            convolution(16, 48, stride=2),
            convolution(48, 48),
            convolution(48, 96, stride=2),
            Residual(96),
            convolution(96, 96, stride=2),
            nn.Flatten(),
            nn.Linear(96 * 4 * 4, 256),
            nn.ReLU(),
        )
        self.output = nn.Linear(256, points.COUNT * 3)
        self.mean = nn.Buffer(torch.tensor(mean, dtype=torch.float32))

    def forward(self, window: torch.Tensor) -> torch.Tensor:
        return self.mean + 0.05 * self.output(self.trunk(window)).float().view(-1, points.COUNT, 3)


def _along_pose(labelled: Array, pose: Pose) -> Array:
    cos, sin = math.cos(pose.roll), math.sin(pose.roll)
    centred = labelled - (pose.x, pose.y, labelled[:, 2].mean())
    return centred @ np.array(((cos, -sin, 0), (sin, cos, 0), (0, 0, 1))) / pose.size


def _mirrored(shape: Array) -> Array:
    return shape[points.MIRROR] * (-1, 1, 1)


def _example(face: Labelled, region: Region, rng: Generator) -> tuple[Array, Array]:
    still, labelled, pose = face
    seen = jitter(pose, rng, 0.025, 0.06, 0.06)
    window, shape = crop(still.grey, seen, region, any_border(rng)), _along_pose(labelled, seen)
    if rng.random() < 0.5:
        window, shape = window[:, ::-1], _mirrored(shape)
    return standardise(degrade(window, rng, hands=0.1, smallest=0.45)), shape.astype(np.float32)


def train(job: Job) -> None:
    recipe, region = job.recipe, job.region("face_region")
    corpora = [
        [
            (still, found, pose_of(found))
            for still, found in stills_with_points(job.data, name, job.cache)
        ]
        for name in recipe.stills
    ]
    unseen = [face for corpus in corpora for face in corpus if face[0].held_out]
    corpora = [[face for face in corpus if not face[0].held_out] for corpus in corpora]
    shares = np.array(list(recipe.stills.values())) / sum(recipe.stills.values())
    shapes = [_along_pose(found, pose) for corpus in corpora for _, found, pose in corpus]
    both_ways = np.array(shapes + [_mirrored(shape) for shape in shapes])
    torch.manual_seed(recipe.seed)
    network = ShapeNetwork(both_ways.mean(axis=0))

    def batch(faces: list[Labelled], rng: Generator) -> tuple[torch.Tensor, torch.Tensor]:
        windows, targets = zip(*(_example(face, region, rng) for face in faces), strict=True)
        return as_batch(list(windows)), torch.from_numpy(np.stack(targets))

    def batch_loss(rng: Generator) -> torch.Tensor:
        chosen = [corpora[i] for i in rng.choice(len(corpora), recipe.batch, p=shares)]
        windows, targets = batch([corpus[rng.integers(len(corpus))] for corpus in chosen], rng)
        misses = network(windows) - targets
        gap_misses = misses[:, GAPS[0], :2] - misses[:, GAPS[1], :2]
        return 100 * (misses.abs().mean() + 0.5 * gap_misses.abs().mean())

    windows, targets = batch(unseen or corpora[0], np.random.default_rng(recipe.seed))
    right, left = targets[:, points.OUTER_EYE_CORNERS].unbind(dim=1)

    def validate() -> str:
        misses = (network(windows) - targets)[..., :2].norm(dim=2).mean(dim=1)
        return f"held out: {(misses / (right - left).norm(dim=1)).mean():.2%} of the eye distance"

    fit(network, batch_loss, recipe, job.work / "shape.pt", validate)
    model = ShapeModel.learn(both_ways, MODES)
    metadata = job.describe(kind="shape", region=region, shape_model=model.to_lists())
    export(network, {"window": windows[:8]}, ["points"], metadata, job.output)
