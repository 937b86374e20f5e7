"""Videos of calm speech, cut down to the followed face."""

import itertools
from dataclasses import dataclass

import numpy as np
from tqdm import tqdm

from emotion_module.config.resolver import shipped_model
from emotion_module.core.arrays import Array, Image
from emotion_module.core.table import read_table
from emotion_module.core.timeline import Timeline
from emotion_module.datasets.corpus import open_corpus
from emotion_module.datasets.sample import Sample
from emotion_module.errors import UserError
from emotion_module.training.common.placing import shipped_finder
from emotion_module.training.common.recipe import Job
from emotion_module.vision.crops import Region, crop
from emotion_module.vision.likeness import Likeness
from emotion_module.vision.watcher import Limits, Watcher

TIMINGS_FILE = "speech.csv"


@dataclass(frozen=True)
class Talk:
    subject: str
    held_out: bool
    times: Array
    canvases: list[Image]
    heads: list[tuple[float, float]]
    spoken: list[tuple[float, float]]  # from and until when, where that is known


def load_talks(job: Job, canvas: Region, most_clips: int | None = None) -> list[Talk]:
    """The neutral clips of the recipe's `clips`, up to `most_clips` for each person."""
    folder, spoken = job.data / job.recipe.clips, dict[str, list[tuple[float, float]]]()
    if (folder / TIMINGS_FILE).exists():
        for _, row in read_table(folder / TIMINGS_FILE, ("file", "start", "end")).rows:
            spoken.setdefault(row["file"], []).append((float(row["start"]), float(row["end"])))
    samples = [sample for sample in open_corpus(folder).samples if sample.label == "neutral"]
    if not samples or not all(sample.subject for sample in samples):
        raise UserError(f"{job.recipe.clips} needs neutral clips, each with a subject")
    people = dict.fromkeys(sample.subject for sample in samples)
    samples = [s for who in people for s in [x for x in samples if x.subject == who][:most_clips]]
    finder, likeness = shipped_finder(), Likeness(shipped_model("likeness"))
    talks = [
        Talk(
            str(sample.subject),
            sample.subject in job.recipe.held_out_people,
            *_follow(sample, Watcher(finder, likeness, itertools.count()), canvas),
            spoken.get(sample.name, []),
        )
        for sample in tqdm(samples, "following")
    ]
    return [talk for talk in talks if talk.canvases]


def _follow(
    sample: Sample, watcher: Watcher, canvas: Region
) -> tuple[Array, list[Image], list[tuple[float, float]]]:
    timeline, times, canvases, heads = Timeline(), [], [], []
    for frame, time in sample.open().frames:
        watcher.update(frame, timeline.advance(time), Limits(max_faces=1, memory=0, reuse=0))
        for track in watcher.tracker.visible:
            times.append(time)
            canvases.append(crop(frame, track.pose, canvas))
            heads.append((np.radians(track.view.head["yaw"]), np.radians(track.view.head["pitch"])))
    return np.array(times), canvases, heads
