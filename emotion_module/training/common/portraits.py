"""Photographs of faces, each with a model-labelled pose and head direction."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np
from tqdm import tqdm

from emotion_module.core.arrays import Array, Image
from emotion_module.core.files import replacing
from emotion_module.datasets.corpus import open_corpus
from emotion_module.datasets.held_out import is_held_out, is_held_out_picture, pictures_in
from emotion_module.errors import UserError
from emotion_module.media.images import read_image
from emotion_module.recognizers.facs import points
from emotion_module.training.common.box_teacher import (
    BOX_TEACHER_FILE,
    BoxTeacher,
    BoxTranslator,
    marks_along,
    rough_pose,
)
from emotion_module.training.common.pools import Pool
from emotion_module.training.common.recipe import Job
from emotion_module.training.common.stills import MAX_TEACHER_DOUBT, TEACHER_FILE, is_unlabelled
from emotion_module.training.common.teacher import Teacher, head_of, pose_of
from emotion_module.vision.crops import to_grey
from emotion_module.vision.pose import Pose

MOST_CROPS = 8000  # of a labelled corpus; more add little but labelling time
MIN_SCORE, MIN_SIZE = 0.5, 16
# Past this yaw the mesh flattens a profile, and is sure of it.
MAX_MESH_YAW = math.radians(50)
# Both teachers understate a turn: they give a full profile about 50 degrees. This cubic gives 85.
YAW_STRETCH = (0.78, 0, 1.1, 0)
PROFILE = math.radians(50)
MAX_FACES = 8
# Right, down and towards the camera, in face sizes: the means on faces that look straight ahead.
USUAL_MARKS = np.array(
    (
        (-0.21, -0.11, 0.05),
        (0.21, -0.11, 0.05),
        (0.0, 0.12, 0.3),
        (-0.18, 0.33, 0.03),
        (0.18, 0.33, 0.03),
    )
)
MARK_POINTS = (
    points.RIGHT_EYE,
    points.LEFT_EYE,
    points.NOSE_BRIDGE[-1:],
    points.OUTER_LIPS[:1],
    points.OUTER_LIPS[6:7],
)


@dataclass(frozen=True, eq=False)
class Portrait:
    grey: Image
    pose: Pose
    head: Array  # yaw and pitch, in radians
    marks: Array  # 5x2: eyes, nose tip and mouth corners, in face sizes along the pose's axes
    exact: bool = True  # labelled by the face mesh, and not from a box
    masked: bool = False
    held_out: bool = False
    everyone: tuple[Pose, ...] = ()  # whatever else in the photograph may be a face, and this one

    def wearing_mask(self) -> "Portrait":
        return replace(self, masked=True)


def with_usual_marks(grey: Image, pose: Pose, yaw: float = 0.0, pitch: float = 0.0) -> Portrait:
    """For a face that the follower has placed, whose eyes and mouth are where most people's are."""
    across, down, depth = USUAL_MARKS.T
    marks = (across * math.cos(yaw) + depth * math.sin(yaw), down - depth * math.sin(pitch))
    return Portrait(grey, pose, np.array((yaw, pitch)), np.column_stack(marks))


class _Labelled(NamedTuple):
    grey: Image
    held_out: bool
    rows: Array
    mesh: Array | None


def load_portraits(job: Job) -> list[list[Portrait]]:
    """A list for each of the recipe's `stills`, without the pictures where no face is found."""
    if not job.recipe.stills:
        raise UserError("the recipe names no 'stills'")
    folders = {name: _labelled(job, name) for name in job.recipe.stills}
    both = [(x.rows[0], x.mesh) for each in folders.values() for x in each if x.mesh is not None]
    if not both:
        raise UserError("the teachers found no clear face in the recipe's 'stills'")
    rows, meshes = zip(*both, strict=True)
    translator = BoxTranslator(list(rows), [*map(pose_of, meshes)], [*map(head_of, meshes)])
    return [
        [_portrait(labelled, translator, name == job.recipe.masked) for labelled in each]
        for name, each in folders.items()
    ]


def _portrait(labelled: _Labelled, translator: BoxTranslator, masked: bool) -> Portrait:
    grey, held_out, rows, mesh = labelled
    if mesh is None:
        pose, head = translator.translate(rows[0])
        marks = rows[0, 4:14].reshape(5, 2)
    else:
        pose, head = pose_of(mesh), head_of(mesh)
        marks = np.array([mesh[part].mean(axis=0) for part in MARK_POINTS])
    everyone = (pose, *(rough_pose(row) for row in rows[1:] if row[-1]))
    head = np.array((np.polyval(YAW_STRETCH, head[0]), head[1]))
    exact = mesh is not None
    return Portrait(grey, pose, head, marks_along(pose, marks), exact, masked, held_out, everyone)


def split_portraits(folders: list[list[Portrait]], job: Job) -> tuple[Pool[Portrait], ...]:
    """To learn from, and held out. Profiles are rare in photographs, so they count twice."""
    taught = [[p for p in each if not p.held_out] for each in folders]
    taught = [each + [p for p in each if abs(p.head[0]) > PROFILE] for each in taught]
    unseen = [[p for p in each if p.held_out] or each for each in folders]
    return tuple(Pool(part, job.recipe.stills.values()) for part in (taught, unseen))


def _photographs(folder: Path) -> Iterator[tuple[Image, bool]]:
    """RGB, and whether each is held out."""
    if is_unlabelled(folder):
        paths = pictures_in(folder)
        return ((image := read_image(path), is_held_out_picture(path, image)) for path in paths)
    samples = open_corpus(folder, "Training").samples
    return (
        (
            cv2.cvtColor(to_grey(next(sample.open().frames)[0]), cv2.COLOR_GRAY2RGB),
            is_held_out(sample.subject or sample.name),
        )
        for sample in samples[:: math.ceil(len(samples) / MOST_CROPS)]
    )


def _labelled(job: Job, name: str) -> list[_Labelled]:
    photographs = list(_photographs(job.data / name))
    path = job.cache / f"{Path(name).name}-{len(photographs)}-portraits.npz"
    if not path.exists():
        _label([image for image, _ in photographs], job, name, path)
    with np.load(path) as stored:
        found = zip(photographs, stored["rows"], stored["points"], stored["doubt"], strict=True)
    return [
        _Labelled(to_grey(image), held_out, rows, mesh if _is_sure(mesh, doubt) else None)
        for (image, held_out), rows, mesh, doubt in found
        if rows[0, -1] > MIN_SCORE and rough_pose(rows[0]).size > MIN_SIZE
    ]


def _is_sure(mesh: Array, doubt: float) -> bool:
    return doubt < MAX_TEACHER_DOUBT and abs(head_of(mesh)[0]) < MAX_MESH_YAW


def _label(images: list[Image], job: Job, name: str, path: Path) -> None:
    boxes, meshes = BoxTeacher(job.data / BOX_TEACHER_FILE), Teacher(job.data / TEACHER_FILE)
    rows = np.zeros((len(images), MAX_FACES, 15))
    found, doubt = np.zeros((len(images), points.COUNT, 3)), np.full(len(images), np.inf)
    for index, image in enumerate(tqdm(images, f"labelling {name}")):
        faces = boxes.find(image)[:MAX_FACES]
        rows[index, : len(faces)] = faces
        if len(faces) and name != job.recipe.masked:
            mesh = meshes.label(image, rough_pose(faces[0]))
            found[index], doubt[index] = mesh.points, mesh.doubt
    with replacing(path) as partial:
        np.savez(partial, rows=rows, points=found, doubt=doubt)
