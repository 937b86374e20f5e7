"""Trains the network that tells whether a changed face is still the same person's."""

import numpy as np
import torch
from numpy.random import Generator
from torch import nn
from torch.nn import functional

from emotion_module.core.arrays import Array
from emotion_module.errors import UserError
from emotion_module.training.common.augment import as_batch, degrade, jitter
from emotion_module.training.common.layers import Residual, convolution
from emotion_module.training.common.loop import fit
from emotion_module.training.common.portraits import with_usual_marks
from emotion_module.training.common.quantise import export_quantised
from emotion_module.training.common.recipe import Job
from emotion_module.training.common.scenes import empty_scenes, scenery
from emotion_module.training.common.staging import Chances, stage
from emotion_module.training.common.still_pool import Aligned, StillPool, plain_faces
from emotion_module.vision.appearance import SAME_PERSON
from emotion_module.vision.crops import Region, crop, standardise_face

DIMENSIONS = 96
CANVAS = Region(60, 60, 1.5)
CHANCES = Chances(turn=0.3, glasses=0.3, mask=0.04, obstacle=0.06, scenery=0.4, backlight=0.12)
SCALE, MARGIN = 20.0, 0.2  # of the large-margin cosine loss


class LikenessNetwork(nn.Module):
    """From a 40x40 window to a unit vector."""

    def __init__(self, people: int, dropout: float) -> None:
        super().__init__()
        self.trunk = nn.Sequential(
            convolution(1, 24, stride=2, kernel=5),
            convolution(24, 48, stride=2),
            Residual(48),
            convolution(48, 80, stride=2),
            convolution(80, 80),
            nn.Flatten(),
            nn.Dropout(dropout),
            nn.Linear(80 * 5 * 5, DIMENSIONS, bias=False),
            nn.BatchNorm1d(DIMENSIONS, affine=False),
        )
        # Flat, so that it is trained as a table and not as a layer. It is not exported.
        self.centres = nn.Parameter(0.1 * torch.randn(people * DIMENSIONS))

    def forward(self, window: torch.Tensor) -> torch.Tensor:
        return functional.normalize(self.trunk(window).float())


def train(job: Job) -> None:
    recipe, region, pool = job.recipe, job.region("face_region"), StillPool.load(job)
    subjects = {still.subject for corpus in pool.training.values() for still, *_ in corpus}
    if None in subjects:
        raise UserError("every still needs a subject")
    number = {subject: index for index, subject in enumerate(sorted(map(str, subjects)))}
    torch.manual_seed(recipe.seed)
    network = LikenessNetwork(len(number), recipe.dropout)

    backdrops = scenery(empty_scenes(job), np.random.default_rng(recipe.seed))

    def window(face: Aligned, rng: Generator) -> Array:
        staged = stage(
            with_usual_marks(face.still.grey, face.pose, *face.head),
            CANVAS,
            CHANCES,
            backdrops,
            rng,
        )
        seen = crop(staged.canvas, jitter(staged.pose, rng, 0.025, 0.05, 0.06), region)
        return standardise_face(degrade(seen, rng, hands=0))

    def batch_loss(rng: Generator) -> torch.Tensor:
        drawn = pool.draw(recipe.batch, rng)
        faces = as_batch([window(face, rng) for face in drawn])
        people = torch.tensor([number[str(still.subject)] for still, *_ in drawn])
        cosines = network(faces) @ functional.normalize(network.centres.view(-1, DIMENSIONS)).T
        margins = torch.zeros(cosines.shape).scatter_(1, people[:, None], MARGIN)
        return functional.cross_entropy(SCALE * (cosines.float() - margins), people)

    unseen = pool.held_out[:600]
    faces = plain_faces(unseen, region)
    names = np.array([still.subject for still, *_ in unseen])
    pairs = np.triu_indices(len(names), 1)
    same = names[pairs[0]] == names[pairs[1]]

    def validate() -> str:
        vectors = network(faces).numpy()
        cosines = (vectors @ vectors.T)[pairs]
        threshold = np.quantile(cosines[~same], 0.99)
        found = (cosines[same] > threshold).mean()
        return f"held out: 1% of other people pass {threshold:.2f}, and {found:.0%} of the same"

    fit(network, batch_loss, recipe, job.work / "likeness.pt", validate)
    metadata = job.describe(kind="likeness", region=region)
    layers = [f"trunk.{index}/" for index in range(1, 5)]
    export_quantised(
        job,
        network,
        {"window": faces},
        ["vector"],
        metadata,
        layers,
        lambda v: v @ v.T > SAME_PERSON,
    )
