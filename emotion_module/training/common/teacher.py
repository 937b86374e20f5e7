"""Model-labelled points, from MediaPipe's face mesh. Only training and scoring use it."""

import math
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np

from emotion_module.core.arrays import Array, Image
from emotion_module.errors import UserError
from emotion_module.recognizers.facs import points
from emotion_module.vision.crops import Region, crop
from emotion_module.vision.pose import Pose

# The mesh vertex under each of our points, in the order of `facs.points`.
MESH_VERTICES = [
    *(234, 93, 58, 172, 150, 176, 152, 400, 379, 397, 288, 323, 454),
    *(70, 63, 105, 66, 107, 336, 296, 334, 293, 300),
    *(33, 160, 159, 158, 133, 153, 145, 144, 362, 385, 386, 387, 263, 373, 374, 380),
    *(168, 197, 4, 129, 98, 2, 327, 358),
    *(61, 40, 37, 0, 267, 270, 291, 321, 314, 17, 84, 91),
    *(78, 81, 13, 311, 308, 402, 14, 178),
    *(69, 151, 299, 205, 425, 216, 436, 200),
]
REGION = Region(192, 192, 1.65, 0.06)
# These two make `pose_of` agree, on average, with Viola-Jones's box.
SIZE_PER_SPREAD = 2.55
CENTRE_BELOW_RIGID_POINTS = 0.075
LEVEL_PITCH = 0.05  # of the line from the ears to the nose's bridge, when the head is level


@dataclass(frozen=True)
class Labelled:
    points: Array  # 75x3, in pixels
    doubt: float  # how far the answers for the image and its mirror differ, in face sizes


def pose_of(points_3d: Array) -> Pose:
    """Depth keeps the size the same when the head turns."""
    rigid = points_3d[list(points.RIGID)]
    centre = rigid.mean(axis=0)
    spread = math.sqrt(((rigid - centre) ** 2).sum(axis=1).mean())
    across = points_3d[points.LEFT_EYE].mean(axis=0) - points_3d[points.RIGHT_EYE].mean(axis=0)
    roll = math.atan2(across[1], across[0])
    pose = Pose(float(centre[0]), float(centre[1]), spread * SIZE_PER_SPREAD, roll)
    return pose.moved(0, CENTRE_BELOW_RIGID_POINTS)


def head_of(points_3d: Array) -> Array:
    """Yaw, towards the image's right, and pitch, upwards, in radians."""
    roll = pose_of(points_3d).roll
    cos, sin = math.cos(roll), math.sin(roll)
    upright = points_3d @ np.array(((cos, -sin, 0), (sin, cos, 0), (0, 0, 1)))
    rigid = list(points.RIGID)
    spans = upright[points.MIRROR[rigid]] - upright[rigid]
    across = np.sign(spans[:, 0]) @ spans
    forward = upright[points.NOSE_BRIDGE[1]] - upright[[points.JAW[0], points.JAW[-1]]].mean(axis=0)
    pitch = math.asin(-forward[1] / np.linalg.norm(forward)) - LEVEL_PITCH
    return np.array((math.atan2(across[2], across[0]), pitch))


def points_in_image(mesh: Array, pose: Pose, mirrored: bool) -> Array:
    """Our 75, from a mesh of the REGION at this pose."""
    found = mesh.reshape(-1, 3)[MESH_VERTICES].astype(float)
    if mirrored:
        found = found[points.MIRROR] * (-1, 1, 1) + (REGION.columns, 0, 0)
    to_image = REGION.to_image(pose)
    depth = found[:, 2] * math.hypot(*to_image[:, 0])
    return np.column_stack((found[:, :2] @ to_image[:, :2].T + to_image[:, 2], depth))


def agreed(direct: Array, mirrored: Array, pose: Pose, face_logit: float) -> Labelled:
    doubt = np.linalg.norm((direct - mirrored)[:, :2], axis=1).mean() / pose.size
    return Labelled((direct + mirrored) / 2, float(doubt) if face_logit > 0 else math.inf)


class Teacher:
    def __init__(self, path: Path) -> None:
        if not path.is_file():
            raise UserError(f"the landmark teacher {path} does not exist")
        self._network = cv2.dnn.readNetFromTFLite(str(path))
        self._outputs = self._network.getUnconnectedOutLayersNames()

    def label(self, image: Image, rough: Pose) -> Labelled:
        pose = pose_of(self._points(image, rough, mirrored=False)[0])
        direct, face_logit = self._points(image, pose, mirrored=False)
        mirrored, _ = self._points(image, pose, mirrored=True)
        return agreed(direct, mirrored, pose, face_logit)

    def _points(self, image: Image, pose: Pose, mirrored: bool) -> tuple[Array, float]:
        grey = crop(image, pose, REGION).astype(np.float32) / 255
        self._network.setInput(np.tile(grey[:, ::-1] if mirrored else grey, (1, 3, 1, 1)))
        face_logit, mesh = sorted(self._network.forward(self._outputs), key=np.size)
        return points_in_image(mesh, pose, mirrored), face_logit.item()
