"""Runs the real pipeline over labelled samples."""

import logging
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from tqdm import tqdm

from emotion_module.datasets.sample import Sample
from emotion_module.errors import UserError
from emotion_module.media.video import USUAL_FPS
from emotion_module.pipeline import Pipeline
from emotion_module.results import Face

WARM_UP_SECONDS = 2.0

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Observed:
    sample: Sample
    faces: list[Face]  # the attended face of each frame that has one
    is_clip: bool
    fps: float = USUAL_FPS


def observe(
    pipeline: Pipeline, sample: Sample, cropped: bool = False, after: Sample | None = None
) -> Observed:
    """From a clean state, or straight after the clip `after`."""
    source = sample.open()
    pipeline.reset()
    start = _warm_up(pipeline, after) if after else 0.0
    as_crop = cropped or sample.is_crop
    faces = []
    for frame, time in source.frames:
        if source.is_still or as_crop:
            result = pipeline.process_still(frame, as_crop)
        else:
            result = pipeline.process(frame, start + time)
        if face := result.attended_face:
            faces.append(replace(face, landmarks=None))
    return Observed(sample, faces, not source.is_still and not as_crop, source.fps)


def _warm_up(pipeline: Pipeline, neutral: Sample) -> float:
    """Plays the clip, again if it is short, and returns the time of the frame after it."""
    start = 0.0
    while start < WARM_UP_SECONDS:
        source, time = neutral.open(), 0.0
        for frame, time in source.frames:
            pipeline.process(frame, start + time)
        start += time + 1 / source.fps
    return start


def observe_cold(
    pipeline: Pipeline, samples: Sequence[Sample], cropped: bool = False
) -> Iterator[Observed]:
    """Logs and leaves out a sample that cannot be read."""
    for sample in tqdm(samples, "cold start", disable=None, leave=False):
        try:
            yield observe(pipeline, sample, cropped)
        except UserError as error:
            log.error("%s", error)


def observe_after_neutral(
    pipeline: Pipeline, cold: Sequence[Observed], turn: int = 0
) -> Iterator[Observed]:
    """Each clip whose person has another, neutral one, after that one. They take turns."""
    clips = [seen.sample for seen in cold if seen.is_clip and seen.sample.subject]
    neutrals = [clip for clip in clips if clip.label == "neutral"]
    for index, clip in enumerate(tqdm(clips, "after neutral", disable=None, leave=False)):
        if own := [n for n in neutrals if n.subject == clip.subject and n is not clip]:
            yield observe(pipeline, clip, after=own[(index + turn) % len(own)])
