"""Measures the action-unit recogniser on people whom it never learned from.

usage: action_units.py DATA [points] [units] [blinks] [brows]
"""

import csv
import math
import sys
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from emotion_module import Pipeline
from emotion_module.config.resolver import resolve
from emotion_module.datasets.corpus import open_corpus
from emotion_module.datasets.held_out import is_held_out_picture, pictures_in
from emotion_module.datasets.sample import Sample
from emotion_module.evaluation.observe import observe_cold
from emotion_module.labels import ACTION_UNITS, EMOTIONS
from emotion_module.media.images import read_image
from emotion_module.recognizers.facs import points
from emotion_module.results import Face, Result
from emotion_module.training.common.movement_teacher import MOVEMENT_TEACHER_FILE, MovementTeacher
from emotion_module.training.common.recipe import read_recipe
from emotion_module.training.common.teacher import Teacher
from emotion_module.training.units.anatomy import ANATOMY
from emotion_module.training.units.targets import teachers_units
from emotion_module.vision.pose import Pose

# By the teacher: a blink passes this, and by this much the person's usual; a brow moves by this.
SHUT, BLINK_RISE, BROW_RISE, BROW_STILL = 0.5, 0.2, 0.25, 0.1
NEAR = 3  # frames, between one of the teacher's blinks and ours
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


class Compared(NamedTuple):
    """A value for each readable face, by unit."""

    person: str
    teacher: dict[str, np.ndarray]
    intensities: dict[str, np.ndarray]
    units: dict[str, np.ndarray]
    blinks: np.ndarray


def compared(data: Path, person: str, seen: Iterable[tuple[np.ndarray, Result]]) -> Compared:
    teacher, faces, labels, blinks = _teacher(data), list[Face](), [], []
    for frame, result in seen:
        if (face := result.attended_face) and face.readable:
            x, y, width, height = face.box
            pose = Pose(
                x + width / 2, y + height / 2, max(width, height), math.radians(face.head["roll"])
            )
            found, shapes, face_logit = teacher.look(frame, pose)
            if face_logit > 0:
                faces.append(face)
                labels.append((shapes, found))
                blinks.append(any(event["event"] == "blink" for event in result.events))
    ours = (
        {unit: np.array([getattr(face, key)[unit] for face in faces]) for unit in ACTION_UNITS}
        for key in ("unit_intensities", "action_units")
    )
    taught = teachers_units(*map(np.array, zip(*labels, strict=True)))
    return Compared(person, taught, *ours, np.array(blinks))


@cache
def _teacher(data: Path) -> MovementTeacher:
    return MovementTeacher(data / MOVEMENT_TEACHER_FILE)


def filmed(pipeline: Pipeline, data: Path, samples: Iterable[Sample]) -> Iterator[Compared]:
    for sample in samples:
        pipeline.reset()
        frames = ((frame, pipeline.process(frame, time)) for frame, time in sample.open().frames)
        yield compared(data, str(sample.subject), frames)


@cache
def unseen_talkers(pipeline: Pipeline, data: Path) -> list[Compared]:
    people = read_recipe(resolve("recipe", "shape")).held_out_people
    samples = [s for s in open_corpus(data / "calm-talk").samples if s.subject in people]
    return list(
        filmed(
            pipeline,
            data,
            (s for s in samples if not s.name.startswith("grid-s1-") or s.name.endswith("-0.mp4")),
        )
    )


@cache
def actors(pipeline: Pipeline, data: Path) -> list[Compared]:
    first_sentences = [s for s in open_corpus(data / "javanese").samples if "-01-" in s.name]
    return list(filmed(pipeline, data, [*first_sentences, *open_corpus(data / "crema").samples]))


def correlation(clips: list[Compared], unit: str) -> str:
    if unit not in clips[0].teacher:
        return ""
    ours, theirs = (np.concatenate([c[part][unit] for c in clips]) for part in (2, 1))
    return f"{np.corrcoef(ours, theirs)[0, 1]:.2f}"


def units(pipeline: Pipeline, data: Path) -> None:
    pictures = (
        (p, read_image(p)) for name in ("fairface", "genki") for p in pictures_in(data / name)
    )
    unseen = (image for path, image in pictures if is_held_out_picture(path, image))
    stills = [compared(data, "", ((image, pipeline.process_still(image)) for image in unseen))]
    videos = unseen_talkers(pipeline, data) + actors(pipeline, data)
    seen = list(observe_cold(pipeline, open_corpus(data / "ferplus").samples))
    print(f"{len(stills[0].blinks)} photographs, {sum(len(c.blinks) for c in videos)} frames")
    print(f"| unit | photographs | video | {' | '.join(EMOTIONS[:7])} |")
    for unit, anatomy in ANATOMY.items():
        means = {
            emotion: np.mean(
                [s.faces[0].unit_intensities[unit] for s in seen if s.sample.label == emotion]
            )
            for emotion in EMOTIONS[:7]
        }
        cells = [f"**{m:.2f}**" if e in anatomy.shown_in else f"{m:.2f}" for e, m in means.items()]
        print(
            f"| {unit[2:]} |",
            " | ".join([correlation(stills, unit), correlation(videos, unit), *cells]),
            "|",
        )


def _runs(is_on: np.ndarray) -> list[tuple[int, int]]:
    edges = np.flatnonzero(np.diff(is_on, prepend=False, append=False)).tolist()
    return list(zip(edges[::2], edges[1::2], strict=True))


def count_blinks(clips: Iterable[Compared], ours) -> tuple[int, int, int]:
    """The teacher's, those of them that `ours(clip)` is true near, and its others."""
    total = found = extra = 0
    for clip in clips:
        shut, is_on = clip.teacher["AU43"], ours(clip)
        is_shut = shut > max(SHUT, np.median(shut) + BLINK_RISE)
        total += len(_runs(is_shut))
        found += sum(is_on[max(a - NEAR, 0) : b + 3 * NEAR].any() for a, b in _runs(is_shut))
        extra += sum(not is_shut[max(a - 3 * NEAR, 0) : b + NEAR].any() for a, b in _runs(is_on))
    return total, found, extra


def blinks(pipeline: Pipeline, data: Path) -> None:
    for name, clips in (("talkers", unseen_talkers), ("actors", actors)):
        for what, ours in {
            "AU45 above 0.3": lambda clip: clip.units["AU45"] > 0.3,
            "its intensity above 0.3": lambda clip: clip.intensities["AU45"] > 0.3,
            "the event": lambda clip: clip.blinks,
        }.items():
            total, found, extra = count_blinks(clips(pipeline, data), ours)
            print(f"{name}, {what}: {found} of the teacher's {total} blinks, and {extra} more")


def brows(pipeline: Pipeline, data: Path) -> None:
    """Frames in which the teacher has one movement and not the other, against the usual."""
    people: dict[str, list[Compared]] = {}
    for clip in unseen_talkers(pipeline, data) + actors(pipeline, data):
        people.setdefault(clip.person, []).append(clip)

    def rise(clips: list[Compared], part: int, unit: str) -> np.ndarray:
        values = np.concatenate([clip[part][unit] for clip in clips])
        return values - np.median(values)

    for moved, other in (("AU4", "AU1"), ("AU1", "AU4")):
        for person, clips in people.items():
            is_plain = (rise(clips, 1, moved) > BROW_RISE) & (rise(clips, 1, other) < BROW_STILL)
            if is_plain.sum() >= 5:
                lifts = (f"{u} {rise(clips, 2, u)[is_plain].mean():+.2f}" for u in (moved, other))
                print(f"the teacher's {moved}, {person}, {is_plain.sum()} frames:", *lifts)


if __name__ == "__main__":
    parts = {"points": landmarks, "units": units, "blinks": blinks, "brows": brows}
    facs = Pipeline(recognizer="facs")
    for part in sys.argv[2:] or parts:
        parts[part](facs, Path(sys.argv[1]))
