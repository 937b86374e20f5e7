"""Faces with model-labelled points and blendshapes, for the shape model and the unit table."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from tqdm import tqdm

from emotion_module.config.resolver import shipped_model
from emotion_module.core.arrays import Array, Image
from emotion_module.core.files import replacing
from emotion_module.errors import UserError
from emotion_module.labels import EMOTIONS
from emotion_module.recognizers.cccnn.recognizer import CccnnRecognizer
from emotion_module.training.common.movement_teacher import (
    MOVEMENT_TEACHER_FILE,
    REAL_SMILE,
    MovementTeacher,
)
from emotion_module.training.common.placing import placer
from emotion_module.training.common.recipe import Job
from emotion_module.training.common.stills import MAX_TEACHER_DOUBT, load_stills
from emotion_module.training.common.talkers import load_talks
from emotion_module.vision.crops import Region
from emotion_module.vision.pose import Pose

TALK_CANVAS = Region(160, 160, 1.8, 0.05)
MOST_FRAMES = 600  # of one person
MAX_YAW = math.radians(50)  # beyond it a face is not read


@dataclass(frozen=True, eq=False)
class TaughtFace:
    grey: Image
    pose: Pose  # by the follower, as for a live face
    head: Array  # yaw and pitch, in radians, by the follower too
    points: Array  # 75x3, in pixels
    shapes: Array  # the teacher's 52 blendshapes
    votes: Array  # each emotion's share: by people where they voted, and else by the CCCNN
    held_out: bool


def load_taught(job: Job) -> dict[str, list[TaughtFace]]:
    """By folder, for the recipe's `stills` and `clips`; only those that the teacher is sure of."""
    if not job.recipe.stills:
        raise UserError("the recipe names no 'stills'")
    folders = {}
    for name in job.recipe.stills:
        stills = load_stills(job.data / name)
        found = ((s.pose, (s.yaw, s.pitch)) for s in map(placer(), (s.grey for s in stills)))
        known = [(still.grey, still.target, still.held_out) for still in stills]
        folders[name] = _taught(job, name, known, found)
    if job.recipe.clips:
        folders[job.recipe.clips] = _taught_talk(job)
    return folders


def _taught_talk(job: Job) -> list[TaughtFace]:
    people: dict[str, list[tuple[Image, tuple[float, float], bool]]] = {}
    for talk in load_talks(job, TALK_CANVAS, most_clips=3):
        frames = zip(talk.canvases, talk.heads, strict=True)
        people.setdefault(talk.subject, []).extend((*frame, talk.held_out) for frame in frames)
    kept = [x for own in people.values() for x in own[:: math.ceil(len(own) / MOST_FRAMES)]]
    neutral = np.eye(len(EMOTIONS), dtype=np.float32)[0]
    known = [(canvas, neutral, held_out) for canvas, _, held_out in kept]
    found = ((TALK_CANVAS.middle, head) for _, head, _ in kept)
    faces = _taught(job, job.recipe.clips, known, found)
    return [face for face in faces if MovementTeacher.movements(face.shapes)[0] < REAL_SMILE]


def _taught(
    job: Job,
    name: str,
    known: list[tuple[Image, Array, bool]],
    found: Iterator[tuple[Pose, tuple[float, float]]],
) -> list[TaughtFace]:
    path = job.cache / f"{Path(name).name}-{len(known)}-taught.npz"
    if not path.exists():
        teacher = MovementTeacher(job.data / MOVEMENT_TEACHER_FILE)
        cccnn, rows = CccnnRecognizer(shipped_model("default")), []
        for (grey, votes, _), (pose, head) in zip(tqdm(known, name), found, strict=True):
            if not votes.any():
                emotions = cccnn.new_reader().read(grey, pose, 0.0, head).emotions or {}
                votes = np.array([emotions[emotion] for emotion in EMOTIONS])
            rows.append((pose, head, votes, *teacher.label_both_ways(grey, pose)))
        with replacing(path) as partial:
            np.savez(partial, *(np.array(column, np.float32) for column in zip(*rows, strict=True)))
    with np.load(path) as stored:
        labelled = zip(known, *stored.values(), strict=True)
        return [
            TaughtFace(grey, Pose(*pose.tolist()), head, points, shapes, votes, held_out)
            for (grey, _, held_out), pose, head, votes, points, shapes, doubt in labelled
            if doubt < MAX_TEACHER_DOUBT and abs(head[0]) < MAX_YAW
        ]
