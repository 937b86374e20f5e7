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
from emotion_module.training.common.layers import Residual, convolution
from emotion_module.training.common.loop import fit
from emotion_module.training.common.pools import Pool
from emotion_module.training.common.quantise import export_quantised
from emotion_module.training.common.recipe import Job
from emotion_module.training.common.taught_faces import TaughtFace, load_taught
from emotion_module.training.shape.reader import UnitReader
from emotion_module.training.units.targets import BLENDSHAPES
from emotion_module.training.units.train import lessons_of
from emotion_module.vision.crops import Region, crop, standardise
from emotion_module.vision.pose import Pose

MODES = 64
UNIT_WEIGHT = 4.0  # in the loss, beside the points' own error
EYE_BLINK, CLOSED_SHARE = BLENDSHAPES["AU43"][0], 0.05
STEPS_FOR_EACH_OF_THE_UNITS = 15
MOST_CHECKED = 1500
# Pairs whose distance an action unit reads: the lips' gap, the lids' gaps, the mouth's width.
GAPS = (
    (points.INNER_LIPS[2], points.RIGHT_EYE[2], points.LEFT_EYE[2], points.OUTER_LIPS[0]),
    (points.INNER_LIPS[6], points.RIGHT_EYE[6], points.LEFT_EYE[6], points.OUTER_LIPS[6]),
)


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


def _example(face: TaughtFace, region: Region, rng: Generator) -> tuple[Array, Array]:
    seen = jitter(face.pose, rng, 0.022, 0.05, 0.05)
    window, shape = crop(face.grey, seen, region, any_border(rng)), _along_pose(face.points, seen)
    if rng.random() < 0.5:
        window, shape = window[:, ::-1], _mirrored(shape)
    return standardise(degrade(window, rng, hands=0.06, smallest=0.5)), shape.astype(np.float32)


def _pool(job: Job, folders: dict[str, list[TaughtFace]]) -> Pool[TaughtFace]:
    """Closed eyes are rare in photographs, so they have a share of their own."""
    recipe, total = job.recipe, sum(job.recipe.stills.values())
    shares = {
        name: (1 - recipe.talk_share) * share / total for name, share in recipe.stills.items()
    }
    taught = [[face for face in faces if not face.held_out] for faces in folders.values()]
    closed = [face for faces in taught for face in faces if face.shapes[EYE_BLINK] > 0.5]
    return Pool(
        [*taught, closed], [*(shares.get(n, recipe.talk_share) for n in folders), CLOSED_SHARE]
    )


def train(job: Job) -> None:
    recipe, region, folders = job.recipe, job.region("face_region"), load_taught(job)
    pool, everyone = _pool(job, folders), [face for faces in folders.values() for face in faces]
    taught = [face for face in everyone if not face.held_out]
    shapes = np.array([_along_pose(face.points, face.pose) for face in taught])
    both_ways = np.concatenate((shapes[::2], [_mirrored(shape) for shape in shapes[::2]]))
    model = ShapeModel.learn(both_ways, MODES)
    reader = UnitReader(
        model, taught, shapes, math.ceil(recipe.steps / STEPS_FOR_EACH_OF_THE_UNITS)
    )
    torch.manual_seed(recipe.seed)
    network = ShapeNetwork(both_ways.mean(axis=0))

    def batch(faces: list[TaughtFace], rng: Generator) -> tuple[torch.Tensor, torch.Tensor]:
        windows, targets = zip(*(_example(face, region, rng) for face in faces), strict=True)
        return as_batch(list(windows)), torch.from_numpy(np.stack(targets))

    def batch_loss(rng: Generator) -> torch.Tensor:
        faces = pool.draw(recipe.batch, rng)
        windows, targets = batch(faces, rng)
        misses = (found := network(windows)) - targets
        gap_misses = misses[:, GAPS[0], :2] - misses[:, GAPS[1], :2]
        with torch.autocast("cpu", enabled=False):
            units = reader.units.loss(reader.scores(found, faces), *lessons_of(faces))
        return 100 * (misses.abs().mean() + 0.3 * gap_misses.abs().mean()) + UNIT_WEIGHT * units

    unseen = [face for face in everyone if face.held_out] or taught
    unseen = unseen[:: math.ceil(len(unseen) / MOST_CHECKED)]
    windows, targets = batch(unseen, np.random.default_rng(recipe.seed))
    right, left = targets[:, points.OUTER_EYE_CORNERS].unbind(dim=1)

    def validate() -> str:
        misses = ((found := network(windows)) - targets)[..., :2].norm(dim=2).mean(dim=1)
        units = reader.units.describe(reader.scores(found, unseen), *lessons_of(unseen))
        error = (misses / (right - left).norm(dim=1)).mean()
        return f"held out: {error:.2%} of the eye distance, {units}"

    fit(network, batch_loss, recipe, job.work / "shape.pt", validate)
    metadata = job.describe(kind="shape", region=region, shape_model=model.to_lists())
    layers = [f"trunk.{index}/" for index in range(1, 6)]
    export_quantised(
        job, network, {"window": windows}, ["points"], metadata, layers, _lips_are_parted
    )


def _lips_are_parted(shapes: Array) -> Array:
    return shapes[:, GAPS[1][0], 1] - shapes[:, GAPS[0][0], 1] > 0.03
