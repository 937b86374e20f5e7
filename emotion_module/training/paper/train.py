"""Trains the published network on stills, padded out to its wide region and made to move."""

import numpy as np
import torch
from numpy.random import Generator
from torch.nn import functional

from emotion_module.core.arrays import Array
from emotion_module.labels import EMOTIONS, VALENCE_OF, VALENCES
from emotion_module.training.common.augment import any_border, as_batch, degrade, jitter
from emotion_module.training.common.export import export
from emotion_module.training.common.loop import fit
from emotion_module.training.common.recipe import Job
from emotion_module.training.common.still_pool import StillPool, plain_faces, targets_of
from emotion_module.training.common.stills import Still
from emotion_module.training.paper.network import PaperNetwork
from emotion_module.vision.crops import Region, crop, standardise, standardise_face
from emotion_module.vision.history import FRAMES
from emotion_module.vision.pose import Pose

# Multiplying emotion probabilities by this gives valence probabilities.
TO_VALENCE = torch.tensor([[float(VALENCE_OF[e] == v) for v in VALENCES] for e in EMOTIONS])
FACE_FRAME = 1  # the paper's face channel sees the second of the four frames


def _example(
    still: Still, pose: Pose, face_region: Region, motion_region: Region, rng: Generator
) -> tuple[Array, Array]:
    pose, border = jitter(pose, rng, 0.025, 0.05, 0.06), any_border(rng)
    velocity = rng.standard_normal(4) * (0.03, 0.03, 0.01, 0.02) * (rng.random() < 0.7)
    face = crop(still.grey, pose, face_region, border)
    frames = np.vstack(
        [
            crop(still.grey, pose.moved(*(velocity * (i - FACE_FRAME))), motion_region, border)
            for i in range(FRAMES)
        ]
    )
    if rng.random() < 0.5:
        face, frames = face[:, ::-1], frames[:, ::-1].copy()
    motion = standardise(frames).reshape(FRAMES, motion_region.rows, -1)
    return standardise_face(degrade(face, rng, hands=0.1)), motion


def train(job: Job) -> None:
    recipe = job.recipe
    face_region, motion_region = job.region("face_region"), job.region("motion_region")
    pool = StillPool.load(job)
    torch.manual_seed(recipe.seed)
    network = PaperNetwork(recipe.dropout)
    faces = plain_faces(pool.held_out, face_region)
    motion = plain_faces(pool.held_out, motion_region).repeat(1, FRAMES, 1, 1)
    truth = (targets_of(pool.held_out) @ TO_VALENCE).argmax(dim=1)

    def batch_loss(rng: Generator) -> torch.Tensor:
        drawn = pool.draw(recipe.batch, rng)
        examples = [_example(x.still, x.pose, face_region, motion_region, rng) for x in drawn]
        logits, _ = network(*(as_batch(list(part)) for part in zip(*examples, strict=True)))
        return functional.cross_entropy(logits.float(), (targets_of(drawn) @ TO_VALENCE).float())

    def validate() -> str:
        return f"held out: {(network(faces, motion)[0].argmax(dim=1) == truth).float().mean():.1%}"

    fit(network, batch_loss, recipe, job.work / "stills.pt", validate)
    metadata = job.describe(
        kind="cccnn",
        classes=VALENCES,
        face_region=face_region,
        face_frame=FACE_FRAME,
        motion_region=motion_region,
        motion="frames",
        motion_follows_face=False,
    )
    examples = {"face": faces[:8], "motion": motion[:8]}
    export(network, examples, ["logits", "hidden"], metadata, job.output)
