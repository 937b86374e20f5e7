"""Model-labelled movements of brows, eyes and mouth, from MediaPipe's blendshapes."""

import importlib.util
import zipfile
from pathlib import Path
from typing import Any

import numpy as np

from emotion_module.core.arrays import Array, Image
from emotion_module.errors import UserError
from emotion_module.training.common.teacher import REGION, agreed, points_in_image
from emotion_module.vision.crops import crop
from emotion_module.vision.pose import Pose

MOVEMENT_TEACHER_FILE = "mediapipe/face_landmarker.task"
# Each movement is the mean of these of the teacher's 52 outputs.
MOVEMENTS = {
    "smile": (44, 45),
    "brow_down": (1, 2),
    "brow_inner_up": (3,),
    "brow_outer_up": (4, 5),
    "eye_squint": (19, 20),
    "eye_wide": (21, 22),
    "jaw_open": (25,),
}
REAL_SMILE = 0.45  # a calm talker who shows this is not called neutral
# The mesh's vertices that its blendshape network takes, in its order.
VERTICES = [
    *(0, 1, 4, 5, 6, 7, 8, 10, 13, 14, 17, 21, 33, 37, 39, 40, 46, 52, 53, 54, 55, 58, 61, 63, 65),
    *(66, 67, 70, 78, 80, 81, 82, 84, 87, 88, 91, 93, 95, 103, 105, 107, 109, 127, 132, 133, 136),
    *(144, 145, 146, 148, 149, 150, 152, 153, 154, 155, 157, 158, 159, 160, 161, 162, 163, 168),
    *(172, 173, 176, 178, 181, 185, 191, 195, 197, 234, 246, 249, 251, 263, 267, 269, 270, 276),
    *(282, 283, 284, 285, 288, 291, 293, 295, 296, 297, 300, 308, 310, 311, 312, 314, 317, 318),
    *(321, 323, 324, 332, 334, 336, 338, 356, 361, 362, 365, 373, 374, 375, 377, 378, 379, 380),
    *(381, 382, 384, 385, 386, 387, 388, 389, 390, 397, 398, 400, 402, 405, 409, 415, 454, 466),
    *range(468, 478),
]


class MovementTeacher:
    def __init__(self, path: Path) -> None:
        if not path.is_file():
            raise UserError(f"the blendshape teacher {path} does not exist")
        if not importlib.util.find_spec("ai_edge_litert"):
            raise UserError("this recipe needs LiteRT: in the clone, pip install '.[train]'")
        from ai_edge_litert.interpreter import Interpreter

        with zipfile.ZipFile(path) as parts:
            self._mesh, self._shapes = (
                Interpreter(model_content=parts.read(f"{name}.tflite"), num_threads=1)
                for name in ("face_landmarks_detector", "face_blendshapes")
            )
        self._mesh.allocate_tensors()
        self._shapes.allocate_tensors()

    @staticmethod
    def movements(shapes: Array) -> Array:
        return np.array([shapes[list(outputs)].mean() for outputs in MOVEMENTS.values()])

    def label(self, image: Image, pose: Pose) -> Array:
        """Each of MOVEMENTS in 0..1, or NaN where the teacher sees no face."""
        _, shapes, face_logit = self.look(image, pose)
        return self.movements(shapes) if face_logit >= 0 else np.full(len(MOVEMENTS), np.nan)

    def label_both_ways(self, image: Image, pose: Pose) -> tuple[Array, Array, float]:
        """Points, blendshapes with both sides alike, and the doubt, from a face and its mirror."""
        direct, shapes, face_logit = self.look(image, pose)
        mirrored, other_shapes, _ = self.look(image, pose, mirrored=True)
        labelled = agreed(direct, mirrored, pose, face_logit)
        return labelled.points, (shapes + other_shapes) / 2, labelled.doubt

    def look(self, image: Image, pose: Pose, mirrored: bool = False) -> tuple[Array, Array, float]:
        """Our 75 points, the 52 blendshapes, and the log-odds of a face."""
        grey = crop(image, pose, REGION).astype(np.float32) / 255
        mesh, face_logit, *_ = _run(self._mesh, np.dstack([grey[:, :: -1 if mirrored else 1]] * 3))
        (shapes,) = _run(self._shapes, mesh.reshape(-1, 3)[VERTICES, :2])
        return points_in_image(mesh, pose, mirrored), shapes.ravel(), face_logit.item()


def _run(network: Any, values: Array) -> list[Array]:
    network.set_tensor(network.get_input_details()[0]["index"], values[None])
    network.invoke()
    return [network.get_tensor(output["index"]) for output in network.get_output_details()]
