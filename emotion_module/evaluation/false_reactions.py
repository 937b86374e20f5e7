"""How often the label leaves neutral on video that is labelled neutral."""

from collections.abc import Sequence
from itertools import pairwise
from statistics import fmean
from typing import Any

from emotion_module.evaluation.observe import Observed

FIGURES = ("not_neutral", "negative", "speaking", "per_minute")


def false_reactions(observed: Sequence[Observed]) -> dict[str, Any]:
    """Shares of the time with a face, and reactions a minute. Each person weighs the same."""
    clips: dict[str, list[Observed]] = {}
    for seen in observed:
        if seen.sample.label == "neutral" and seen.is_clip and seen.faces:
            clips.setdefault(seen.sample.subject or seen.sample.name, []).append(seen)
    people = {person: _figures(own) for person, own in sorted(clips.items())}
    means = {key: fmean(own[key] for own in people.values()) for key in FIGURES if people}
    return {**means, "people": people} if people else {}


def _figures(clips: list[Observed]) -> dict[str, float]:
    faces = [face for seen in clips for face in seen.faces]
    labels = (["neutral", *(face.label for face in seen.faces)] for seen in clips)
    starts = sum(
        before != after != "neutral" for each in labels for before, after in pairwise(each)
    )
    values = (
        fmean(face.label != "neutral" for face in faces),
        fmean(face.label == "negative" for face in faces),
        fmean(face.speaking for face in faces),
        60 * starts / sum(len(seen.faces) / seen.fps for seen in clips),
    )
    return dict(zip(FIGURES, values, strict=True))
