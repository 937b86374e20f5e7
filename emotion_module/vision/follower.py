"""A small network that says whether a window holds a face, how to centre it, and what it shows."""

import math
from pathlib import Path
from typing import NamedTuple

from emotion_module.core.arrays import Image
from emotion_module.core.model_file import ModelFile
from emotion_module.vision.crops import Region, crop, standardise_face
from emotion_module.vision.pose import Pose

# A correction below this, in face sizes, leaves nothing for a second look to gain.
SETTLED_MOVE = 0.06
MAX_LOOKS = 4
MAX_ROLL = math.radians(70)
HOPELESS = -4.0  # a faceness that another look will not mend
# The face's size in an image that is already a face crop, as a first guess.
FACE_SHARE_OF_CROP = 0.87


def rough_pose_of_crop(face_crop: Image) -> Pose:
    whole = Pose.filling(face_crop.shape)
    return whole._replace(size=whole.size * FACE_SHARE_OF_CROP)


class Sighting(NamedTuple):
    """The first three numbers are log-odds. A follower with fewer outputs leaves the defaults."""

    pose: Pose
    faceness: float
    covered: float = -5.0  # by a hand, say
    mouth_hidden: float = -5.0
    yaw: float = 0.0  # radians, towards the image's right
    pitch: float = 0.0  # radians, upwards


class Follower:
    def __init__(self, path: Path) -> None:
        self._model = ModelFile(path, "follower")
        self._region = Region(*self._model.metadata["region"])

    def look(self, image: Image, pose: Pose) -> Sighting:
        window = standardise_face(crop(image, pose, self._region))
        (answer,) = self._model.run(["answer"], {"window": window[None, None]})
        right, down, growth, turn, *rest = answer[0].tolist()
        turn = min(max(pose.roll + turn, -MAX_ROLL), MAX_ROLL) - pose.roll
        return Sighting(pose.moved(right, down, growth, turn), *rest)

    def settle(self, image: Image, pose: Pose) -> Sighting:
        """Looks again while the face is still far from the window's centre."""
        for _ in range(MAX_LOOKS):
            sighting = self.look(image, pose)
            moved = max(map(abs, pose.move_to(sighting.pose)))
            pose = sighting.pose
            if moved < SETTLED_MOVE or sighting.faceness < HOPELESS:
                break
        return sighting

    def align_crop(self, face_crop: Image) -> Sighting:
        """For an image that is known to be a face crop."""
        rough = rough_pose_of_crop(face_crop)
        sighting = self.settle(face_crop, rough)
        return (
            sighting if sighting.faceness > 0 else self.look(face_crop, rough)._replace(pose=rough)
        )
