"""A small network whose vectors are near each other for one person's faces."""

from pathlib import Path

from emotion_module.core.arrays import Array, Image
from emotion_module.core.model_file import ModelFile
from emotion_module.vision.crops import Region, crop, standardise_face
from emotion_module.vision.pose import Pose


class Likeness:
    def __init__(self, path: Path) -> None:
        self._model = ModelFile(path, "likeness")
        self._region = Region(*self._model.metadata["region"])

    def vector(self, frame: Image, pose: Pose) -> Array:
        window = standardise_face(crop(frame, pose, self._region))
        return self._model.run(["vector"], {"window": window[None, None]})[0][0]
