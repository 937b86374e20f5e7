"""The default recogniser's first stage, which learns expressions from photographs."""

import torch
from numpy.random import Generator
from torch import Tensor
from torch.nn import functional

from emotion_module.core.arrays import Array
from emotion_module.training.cccnn.network import StillNetwork
from emotion_module.training.common.augment import (
    any_border,
    as_batch,
    degrade,
    jitter,
    stretched_crop,
)
from emotion_module.training.common.loop import fit
from emotion_module.training.common.recipe import Job
from emotion_module.training.common.still_pool import Aligned, StillPool, targets_of
from emotion_module.vision.crops import Region, standardise_face


def _augmented(face: Aligned, region: Region, rng: Generator) -> Array:
    pose = jitter(face.pose, rng, 0.035, 0.07, 0.1)
    window = stretched_crop(face.still.grey, pose, region, rng, any_border(rng))
    if rng.random() < 0.5:
        window = window[:, ::-1]
    window = standardise_face(degrade(window, rng, hands=0.25))
    if rng.random() < 0.25:
        top, left = rng.integers(-6, region.columns - 6, 2)
        height, width = rng.integers(8, 22, 2)
        window[max(top, 0) : top + height, max(left, 0) : left + width] = rng.normal(0, 0.6)
    return window


def augmented_faces(drawn: list[Aligned], region: Region, rng: Generator) -> Tensor:
    return as_batch([_augmented(face, region, rng) for face in drawn])


def pretrain(job: Job, pool: StillPool, unseen_faces: Tensor, unseen_votes: Tensor) -> StillNetwork:
    recipe, region = job.recipe, job.region("face_region")
    torch.manual_seed(recipe.seed)
    network = StillNetwork(recipe.dropout)

    def batch_loss(rng: Generator) -> Tensor:
        drawn = pool.draw(recipe.batch, rng)
        logits = network(augmented_faces(drawn, region, rng)).float()
        return functional.cross_entropy(logits, targets_of(drawn))

    def validate() -> str:
        logits = network(unseen_faces)
        right = (logits.argmax(dim=1) == unseen_votes.argmax(dim=1)).float().mean()
        return f"held out: loss {functional.cross_entropy(logits, unseen_votes):.3f}, {right:.1%}"

    fit(network, batch_loss, recipe, job.work / "stills.pt", validate)
    return network
