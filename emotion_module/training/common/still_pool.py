"""A recipe's stills, framed by the same follower that frames a live face."""

from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np
import torch
from numpy.random import Generator
from tqdm import tqdm

from emotion_module.errors import UserError
from emotion_module.training.common.augment import as_batch
from emotion_module.training.common.placing import placer
from emotion_module.training.common.pools import Pool
from emotion_module.training.common.recipe import Job
from emotion_module.training.common.stills import Still, load_stills
from emotion_module.vision.crops import Region, crop, standardise_face
from emotion_module.vision.pose import Pose


class Aligned(NamedTuple):
    still: Still
    pose: Pose
    head: tuple[float, float]  # yaw and pitch, in radians


@dataclass(frozen=True)
class StillPool:
    training: dict[str, list[Aligned]]  # by folder
    held_out: list[Aligned]
    _pool: Pool[Aligned]

    @classmethod
    def load(cls, job: Job) -> Self:
        if not job.recipe.stills:
            raise UserError("the recipe names no 'stills'")
        place, training, held_out = placer(), {}, []
        for name in job.recipe.stills:
            stills = load_stills(job.data / name)
            found = ((still, place(still.grey)) for still in tqdm(stills, f"aligning {name}"))
            aligned = [Aligned(still, seen.pose, (seen.yaw, seen.pitch)) for still, seen in found]
            training[name] = [face for face in aligned if not face.still.held_out]
            held_out += [face for face in aligned if face.still.held_out]
        pool = Pool(training.values(), job.recipe.stills.values())
        return cls(training, held_out or list(pool.folders[0]), pool)

    def draw(self, count: int, rng: Generator) -> list[Aligned]:
        return self._pool.draw(count, rng)


def targets_of(drawn: list[Aligned]) -> torch.Tensor:
    return torch.from_numpy(np.stack([face.still.target for face in drawn]))


def plain_faces(drawn: list[Aligned], region: Region) -> torch.Tensor:
    return as_batch([standardise_face(crop(face.still.grey, face.pose, region)) for face in drawn])
