"""The faces that the default recogniser learns from, each with all that is known of it."""

import math
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from tqdm import tqdm

from emotion_module.core.arrays import Array
from emotion_module.core.files import replacing
from emotion_module.core.table import read_table
from emotion_module.labels import EMOTIONS
from emotion_module.training.common.movement_teacher import (
    MOVEMENT_TEACHER_FILE,
    MOVEMENTS,
    REAL_SMILE,
    MovementTeacher,
)
from emotion_module.training.common.portraits import Portrait, with_usual_marks
from emotion_module.training.common.recipe import Job
from emotion_module.training.common.still_pool import Aligned
from emotion_module.training.common.talkers import Talk
from emotion_module.vision.crops import Region

TALK_CANVAS = Region(80, 80, 1.43)
SMILES_FILE = "smiles.csv"
NEUTRAL = np.eye(len(EMOTIONS), dtype=np.float32)[0]
UNKNOWN = np.full(len(MOVEMENTS), np.nan)
MOST_FRAMES = 300  # of one clip


@dataclass(frozen=True, eq=False)
class Lesson:
    portrait: Portrait
    votes: Array  # each emotion's share; all zeros where nobody voted
    movements: Array  # by the teacher, or NaN
    smiles: float = math.nan  # 1 or 0, where only that was labelled
    talking: bool = False


def still_lessons(job: Job, name: str, faces: list[Aligned]) -> list[Lesson]:
    portraits = [with_usual_marks(x.still.grey, x.pose, *x.head) for x in faces]
    if name == job.recipe.masked:
        return [Lesson(p.wearing_mask(), NEUTRAL, UNKNOWN) for p in portraits]
    table = job.data / name / SMILES_FILE
    rows = read_table(table, ("file", "smile")).rows if table.exists() else []
    smiles = {row["file"]: float(row["smile"]) for _, row in rows}
    labelled = zip(portraits, faces, _movements(job, name, portraits), strict=True)
    return [
        Lesson(portrait, x.still.target, movements, smiles.get(x.still.name, math.nan))
        for portrait, x, movements in labelled
    ]


def talk_lessons(job: Job, talks: list[Talk]) -> list[list[Lesson]]:
    """A list for each person who is not held out."""
    people: dict[str, list[Lesson]] = {}
    for number, talk in enumerate(talk for talk in talks if not talk.held_out):
        frames = [*zip(talk.canvases, talk.heads, strict=True)]
        frames = frames[:: math.ceil(len(frames) / MOST_FRAMES)]
        portraits = [with_usual_marks(canvas, TALK_CANVAS.middle, *head) for canvas, head in frames]
        movements = _movements(job, f"{Path(job.recipe.clips).name}-{number}", portraits)
        people.setdefault(talk.subject, []).extend(
            Lesson(portrait, NEUTRAL, moved, talking=True)
            for portrait, moved in zip(portraits, movements, strict=True)
            if not moved[0] > REAL_SMILE
        )
    return list(people.values())


def _movements(job: Job, name: str, portraits: list[Portrait]) -> Array:
    path = job.cache / f"{Path(name).name}-{len(portraits)}-movements.npy"
    if not path.exists():
        teacher = MovementTeacher(job.data / MOVEMENT_TEACHER_FILE)
        labels = [teacher.label(p.grey, p.pose) for p in tqdm(portraits, f"labelling {name}")]
        with replacing(path) as partial:
            np.save(partial, labels)
    return np.load(path)
