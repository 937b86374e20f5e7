"""Pictures to cut backgrounds from, and things that must not be taken for faces."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from emotion_module.core.arrays import Image
from emotion_module.datasets.held_out import is_held_out_picture, pictures_in
from emotion_module.errors import UserError
from emotion_module.media.images import read_image
from emotion_module.training.common.portraits import Portrait
from emotion_module.training.common.recipe import Job
from emotion_module.vision.crops import Region, crop, to_grey
from emotion_module.vision.pose import Pose

ROOMY = 2.8  # a photograph this many face sizes wide shows more than its face
SCENERY_REGION, SCENERY_COUNT = Region(64, 64, 1.0), 4000


class Scene(NamedTuple):
    grey: Image
    faces: tuple[Pose, ...] = ()

    def shows_face_at(self, pose: Pose) -> bool:
        return any(
            face.distance(pose) < 0.55 and 0.4 < face.size / pose.size < 2.5 for face in self.faces
        )

    def anywhere(self, smallest: float, rng: Generator) -> Pose:
        """Of a size between `smallest` and the picture's; seldom much tilted."""
        (height, width), (x, y, size) = self.grey.shape, rng.random(3).tolist()
        size = smallest * (max(min(height, width), smallest) / smallest) ** size
        return Pose(x * width, y * height, size, 0.2 * rng.standard_t(3))


def empty_scenes(job: Job) -> list[Scene]:
    """The recipe's `scenes`, less those held out."""
    paths = [path for name in job.recipe.scene_folders for path in pictures_in(job.data / name)]
    images = ((path, read_image(path)) for path in paths)
    scenes = [
        Scene(to_grey(image)) for path, image in images if not is_held_out_picture(path, image)
    ]
    if job.recipe.scenes and not scenes:
        raise UserError("the recipe's 'scenes' hold no picture to learn from")
    return scenes


def peopled_scenes(portraits: Iterable[Portrait]) -> list[Scene]:
    """Hands, hair and clothes fool a detector in ways that empty rooms do not."""
    return [Scene(p.grey, p.everyone) for p in portraits if p.grey.shape[1] > ROOMY * p.pose.size]


def scenery(scenes: list[Scene], rng: Generator) -> list[Image]:
    """Patches to put behind a head. With no scenes, there is one plain wall."""
    if not scenes:
        return [np.full((8, 8), 128, np.uint8)]
    chosen = (scenes[index] for index in rng.integers(len(scenes), size=SCENERY_COUNT))
    return [crop(scene.grey, scene.anywhere(40, rng), SCENERY_REGION) for scene in chosen]
