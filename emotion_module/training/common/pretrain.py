"""The stage of both CCCNNs that learns from stills."""

from dataclasses import dataclass

import cv2
import numpy as np
import torch
from numpy.random import Generator
from torch.nn import functional
from tqdm import tqdm

from emotion_module.config.resolver import shipped_model
from emotion_module.core.arrays import Array
from emotion_module.errors import UserError
from emotion_module.labels import EMOTIONS, VALENCE_OF, VALENCES
from emotion_module.training.cccnn.networks import StillNetwork
from emotion_module.training.common.augment import any_border, as_batch, degrade, jitter
from emotion_module.training.common.loop import fit
from emotion_module.training.common.recipe import Job
from emotion_module.training.common.stills import Still, load_stills
from emotion_module.vision.crops import Region, crop, standardise
from emotion_module.vision.follower import Follower
from emotion_module.vision.pose import Pose

# Multiplying emotion probabilities by this gives valence probabilities.
TO_VALENCE = torch.tensor([[float(VALENCE_OF[e] == v) for v in VALENCES] for e in EMOTIONS])

Aligned = tuple[Still, Pose]


@dataclass(frozen=True)
class StillPool:
    """A recipe's stills, aligned by the same follower that frames a live face."""

    training: list[list[Aligned]]  # one list for each corpus
    shares: Array
    held_out: list[Aligned]

    @classmethod
    def load(cls, job: Job) -> "StillPool":
        if not job.recipe.stills:
            raise UserError("the recipe names no 'stills'")
        follower, training, held_out = Follower(shipped_model("follower")), [], []
        for name in job.recipe.stills:
            stills = tqdm(load_stills(job.data / name), f"aligning {name}")
            aligned = [(still, follower.align_crop(still.grey)) for still in stills]
            training.append([pair for pair in aligned if not pair[0].held_out])
            held_out += [pair for pair in aligned if pair[0].held_out]
        shares = np.array(list(job.recipe.stills.values()))
        return cls(training, shares / shares.sum(), held_out or training[0])

    def draw(self, count: int, rng: Generator) -> list[Aligned]:
        corpora = [self.training[i] for i in rng.choice(len(self.shares), count, p=self.shares)]
        return [corpus[rng.integers(len(corpus))] for corpus in corpora]


def targets_of(drawn: list[Aligned]) -> torch.Tensor:
    return torch.from_numpy(np.stack([still.target for still, _ in drawn]))


def augmented_face(still: Still, pose: Pose, region: Region, rng: Generator) -> Array:
    stretch = float(np.exp(rng.normal(0, 0.06)))
    # A wider or narrower face: cut more or fewer columns, then squeeze them into the window.
    columns = round(region.columns * stretch)
    wide = region._replace(columns=columns, width=region.width * columns / region.columns)
    window = crop(still.grey, jitter(pose, rng, 0.035, 0.07, 0.1), wide, any_border(rng))
    window = cv2.resize(window, (region.columns, region.rows))
    if rng.random() < 0.5:
        window = window[:, ::-1]
    window = standardise(degrade(window, rng, hands=0.25))
    if rng.random() < 0.25:
        top, left = rng.integers(-6, region.columns - 6, 2)
        height, width = rng.integers(8, 22, 2)
        window[max(top, 0) : top + height, max(left, 0) : left + width] = rng.normal(0, 0.6)
    return window


def plain_faces(drawn: list[Aligned], region: Region) -> torch.Tensor:
    return as_batch([standardise(crop(still.grey, pose, region)) for still, pose in drawn])


def pretrain(job: Job, pool: StillPool) -> StillNetwork:
    recipe = job.recipe
    region = job.region("face_region")
    torch.manual_seed(recipe.seed)
    network = StillNetwork(recipe.dropout)
    unseen_faces, unseen_targets = plain_faces(pool.held_out, region), targets_of(pool.held_out)

    def batch_loss(rng: Generator) -> torch.Tensor:
        drawn = pool.draw(recipe.batch, rng)
        faces = as_batch([augmented_face(still, pose, region, rng) for still, pose in drawn])
        return functional.cross_entropy(network(faces).float(), targets_of(drawn))

    def validate() -> str:
        logits = network(unseen_faces)
        right = (logits.argmax(dim=1) == unseen_targets.argmax(dim=1)).float().mean()
        return f"held out: loss {functional.cross_entropy(logits, unseen_targets):.3f}, {right:.1%}"

    fit(network, batch_loss, recipe, job.work / "stills.pt", validate)
    return network
