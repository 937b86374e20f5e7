"""Measures the action-unit recogniser: its points, and its units' directions.

usage: action_units.py DATA
"""

import csv
import math
import sys
from pathlib import Path

import numpy as np

from emotion_module import Pipeline
from emotion_module.datasets.corpus import open_corpus
from emotion_module.evaluation.observe import observe_cold
from emotion_module.media.images import read_image
from emotion_module.recognizers.facs import points
from emotion_module.training.common.teacher import Teacher
from emotion_module.training.units.anatomy import ANATOMY
from emotion_module.vision.pose import Pose

# Our point, and the one of London's 189 that marks the same place.
LONDON_MATCHES = {
    **{23: 18, 25: 20, 27: 22, 29: 29, 31: 23, 33: 25, 35: 27, 37: 32},  # eye corners and lids
    **{47: 87, 49: 89, 50: 90, 51: 91, 53: 93, 56: 106, 61: 96, 65: 101},  # lips
    **{44: 55, 6: 129},  # under the nose, and the chin
}


def _error(found: np.ndarray, wanted: np.ndarray, all_points: np.ndarray) -> float:
    eyes = math.dist(*all_points[list(points.OUTER_EYE_CORNERS)])
    return float(np.linalg.norm(found - wanted, axis=1).mean() / eyes)


def landmarks(pipeline: Pipeline, data: Path) -> None:
    teacher = Teacher(data / "mediapipe" / "face_landmark.tflite")
    with (data / "london" / "landmarks.csv").open() as file:
        marked = {
            (r["file"], int(r["point"])): (float(r["x"]), float(r["y"]))
            for r in csv.DictReader(file)
        }
    errors: dict[str, list[float]] = {}
    images = {path.name: read_image(path) for path in sorted((data / "london").glob("*.jpg"))}
    actors = {s.name: list(s.open().frames)[40][0] for s in open_corpus(data / "javanese").samples}
    for name, image in (images | actors).items():
        for face in pipeline.process_still(image).faces[:1]:
            found, (x, y, width, height) = np.array(face.landmarks), face.box
            taught = teacher.label(image, Pose(x + width / 2, y + height / 2, width)).points[:, :2]
            key = f"teacher, {'London' if name in images else 'speaking actors'}"
            errors.setdefault(key, []).append(_error(found, taught, taught))
            if (name, 0) in marked:
                wanted = np.array([marked[name, point] for point in LONDON_MATCHES.values()])
                error = _error(found[list(LONDON_MATCHES)], wanted, taught)
                errors.setdefault(f"London's own {len(wanted)} points", []).append(error)
    for key, values in errors.items():
        print(
            f"against {key}: {np.mean(values):.1%} of the eye-corner distance ({len(values)} faces)"
        )


def directions(pipeline: Pipeline, data: Path) -> None:
    seen = list(observe_cold(pipeline, open_corpus(data / "ferplus").samples))
    for unit, anatomy in ANATOMY.items():
        if anatomy.shown_in:
            shown, neutral = (
                np.mean([s.faces[0].action_units[unit] for s in seen if s.sample.label in labels])
                for labels in (anatomy.shown_in, ["neutral"])
            )
            print(f"| {unit} | {', '.join(anatomy.shown_in)} | {shown:.2f} | {neutral:.2f} |")


if __name__ == "__main__":
    facs, root = Pipeline(recognizer="facs"), Path(sys.argv[1])
    landmarks(facs, root)
    directions(facs, root)
