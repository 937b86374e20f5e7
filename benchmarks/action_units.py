"""Measures the action-unit recogniser: its points, its units' directions, and what they add.

usage: action_units.py DATA FOLDS
FOLDS is the work folder of 'emotion-module train default', which holds fold-N.onnx.
"""

import csv
import math
import sys
from dataclasses import replace
from pathlib import Path
from statistics import fmean

import numpy as np

from emotion_module import Pipeline
from emotion_module.datasets.corpus import open_corpus
from emotion_module.evaluation.last_layer import Correction
from emotion_module.evaluation.observe import Observed, observe_after_neutral, observe_cold
from emotion_module.evaluation.protocols import score_corrected
from emotion_module.evaluation.scores import score_observed
from emotion_module.media.images import read_image
from emotion_module.recognizers.facs import points
from emotion_module.training.both.train import with_units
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


def _after_neutral(pipeline: Pipeline, samples: list) -> list[Observed]:
    """After each of an actor's neutral clips in turn: one alone moves the score by 3 points."""
    clips = [Observed(sample, [], True) for sample in samples]
    return [seen for turn in range(3) for seen in observe_after_neutral(pipeline, clips, turn)]


def combination(pipeline: Pipeline, data: Path, folds: Path) -> None:
    """Each actor is scored by models, and a joining layer, that never saw them."""
    samples = open_corpus(data / "javanese").samples
    actors, default = [], []
    for fold, actor in enumerate(sorted({sample.subject for sample in samples})):
        own = [sample for sample in samples if sample.subject == actor]
        actors += _after_neutral(pipeline, own)
        default += _after_neutral(Pipeline(model=folds / f"fold-{fold}.onnx"), own)
    joined = with_units(default, actors)
    for name, observed in (("facs", actors), ("default", default)):
        scores = score_observed(observed)["valence"]
        recalls = ", ".join(f"{k} {v['accuracy']:.0%}" for k, v in scores["recall"].items())
        print(
            f"{name} after a neutral clip: {scores['balanced_accuracy']:.1%} balanced ({recalls})"
        )
    # A joining layer also rebalances the classes, so the fair rival is one that gets no units.
    blank = [replace(s, faces=[replace(f, features=np.zeros(1)) for f in s.faces]) for s in joined]
    for pull in (0.003, 0.03, 0.3):
        gain, rival = (_left_out_in_turn(part, pull) for part in (joined, blank))
        print(f"joining layer, pull {pull}: {gain:.1%} with the units, {rival:.1%} without")


def _left_out_in_turn(observed: list[Observed], pull: float) -> float:
    return fmean(
        score_corrected(
            Correction.fit([s for s in observed if s.sample.subject != actor], pull),
            [s for s in observed if s.sample.subject == actor],
        )["balanced_accuracy"]
        for actor in {seen.sample.subject for seen in observed}
    )


if __name__ == "__main__":
    facs, root = Pipeline(recognizer="facs"), Path(sys.argv[1])
    landmarks(facs, root)
    directions(facs, root)
    combination(facs, root, Path(sys.argv[2]))
