"""Model-labelled boxes and five points, from YuNet. Only training uses it."""

import math
from pathlib import Path

import cv2
import numpy as np

from emotion_module.core.arrays import Array, Image
from emotion_module.errors import UserError
from emotion_module.vision.pose import Pose

BOX_TEACHER_FILE = "yunet/yunet_n_320_320.onnx"
POSSIBLE, SURE = 0.3, 0.8  # scores
MARGIN = 0.16  # added around a picture, since the teacher misses a face that touches the edge
# Scale and gamma of each try. The later ones are for dark, small and blurred faces.
VIEWS = ((1.0, 1.0), (1.6, 0.6), (0.6, 0.8), (2.4, 0.45))
MAX_VIEW_SIDE = 700
RIDGE = 0.05


class BoxTeacher:
    def __init__(self, path: Path) -> None:
        if not path.is_file():
            raise UserError(f"the box teacher {path} does not exist")
        self._network = cv2.FaceDetectorYN.create(str(path), "", (32, 32), POSSIBLE)

    def find(self, image_rgb: Image) -> Array:
        """Rows of x, y, width, height, five points and a score; the surest face comes first."""
        bgr = image_rgb[..., ::-1]
        margin = round(MARGIN * min(image_rgb.shape[:2]))
        padded = cv2.copyMakeBorder(
            bgr, margin, margin, margin, margin, cv2.BORDER_CONSTANT, value=cv2.mean(image_rgb)
        )
        best = np.zeros((0, 15))
        for scale, gamma in VIEWS:
            scale = min(scale, MAX_VIEW_SIDE / max(padded.shape))
            curve = (255 * np.linspace(0, 1, 256) ** gamma).astype(np.uint8)
            view = cv2.LUT(cv2.resize(padded, None, fx=scale, fy=scale), curve)
            self._network.setInputSize(view.shape[1::-1])
            rows = self._network.detect(view)[1]
            if rows is not None and rows[0, -1] > best[:, -1].max(initial=0):
                best = rows.astype(float)
                best[:, :-1] /= scale
                best[:, [0, 1, *range(4, 14)]] -= margin
            if best[:, -1].max(initial=0) > SURE:
                break
        return best


def rough_pose(row: Array) -> Pose:
    x, y, width, height = row[:4].tolist()
    marks = row[4:14].reshape(5, 2)
    right, down = marks[3:].mean(axis=0) - marks[:2].mean(axis=0)
    return Pose(x + width / 2, y + height / 2, 0.8 * height, math.atan2(-right, down))


def marks_along(pose: Pose, points: Array) -> Array:
    """Points of the image, in face sizes along the pose's axes."""
    return np.array([pose.move_to(pose._replace(x=x, y=y))[:2] for x, y in points[:, :2]])


class BoxTranslator:
    """Turns the teacher's rows into our poses, where the face mesh cannot: profiles and masks.

    It is a linear fit on the faces that both teachers are sure of.
    """

    def __init__(self, rows: list[Array], poses: list[Pose], heads: list[Array]) -> None:
        features = np.array([self._features(row) for row in rows])
        moves = [rough_pose(row).move_to(pose) for row, pose in zip(rows, poses, strict=True)]
        scatter = features.T @ features + RIDGE * np.eye(features.shape[1])
        self._weights = np.linalg.solve(scatter, features.T @ np.column_stack((moves, heads)))

    def translate(self, row: Array) -> tuple[Pose, Array]:
        """The pose, and the head's yaw and pitch."""
        answer = self._features(row) @ self._weights
        return rough_pose(row).moved(*answer[:4].tolist()), answer[4:]

    @staticmethod
    def _features(row: Array) -> Array:
        pose = rough_pose(row)
        marks = marks_along(pose, row[4:14].reshape(5, 2))
        # An angle goes on growing towards a profile, where the nose's offset alone levels off.
        turn = math.atan2(2 * marks[2, 0] - marks[:2, 0].sum(), marks[1, 0] - marks[0, 0])
        return np.array((1, *marks.ravel(), math.log(row[2] / row[3]), turn, pose.roll))
