"""Accuracy, recall and confusion."""

import math
from collections import Counter
from collections.abc import Sequence
from typing import Any, NamedTuple

from emotion_module.evaluation.observe import Observed
from emotion_module.labels import EMOTIONS, VALENCE_OF, VALENCES, most_probable

NO_FACE = "no face"  # always a wrong answer
Z_95 = 1.959964


class Answer(NamedTuple):
    truth: str
    given: str
    subject: str | None = None


def wilson_interval(right: int, count: int) -> tuple[float, float]:
    """The 95% interval of a proportion."""
    centre = (right + Z_95**2 / 2) / (count + Z_95**2)
    half = Z_95 * math.sqrt(right * (count - right) / count + Z_95**2 / 4) / (count + Z_95**2)
    return max(centre - half, 0.0), min(centre + half, 1.0)


def _rate(answers: Sequence[Answer]) -> dict[str, Any]:
    right, count = sum(answer.truth == answer.given for answer in answers), len(answers)
    return {"count": count, "accuracy": right / count, "interval": wilson_interval(right, count)}


def score(answers: Sequence[Answer], classes: Sequence[str]) -> dict[str, Any]:
    present = [name for name in classes if any(answer.truth == name for answer in answers)]
    recall = {name: _rate([a for a in answers if a.truth == name]) for name in present}
    by_subject: dict[str, list[Answer]] = {}
    for answer in answers:
        if answer.subject:
            by_subject.setdefault(answer.subject, []).append(answer)
    pairs = Counter((answer.truth, answer.given) for answer in answers)
    return {
        **_rate(answers),
        "balanced_accuracy": sum(rate["accuracy"] for rate in recall.values()) / len(recall),
        "recall": recall,
        "people": {subject: _rate(own) for subject, own in sorted(by_subject.items())},
        "confusion": {t: {g: pairs[t, g] for g in (*classes, NO_FACE)} for t in present},
    }


def _most_probable_over(readings: Sequence[dict[str, float] | None]) -> str:
    totals: dict[str, float] = {}
    for reading in filter(None, readings):
        for name, probability in reading.items():
            totals[name] = totals.get(name, 0.0) + probability
    return most_probable(totals) if totals else NO_FACE


def score_observed(observed: Sequence[Observed]) -> dict[str, Any]:
    """`valence` and `emotions` score the most probable class; `label`, the steadied decision."""
    valence, labels, emotions, majority = [], [], [], []
    has_emotions = any(face.emotions for seen in observed for face in seen.faces[:1])
    for seen in observed:
        label, subject, faces = seen.sample.label, seen.sample.subject, seen.faces
        truth = VALENCE_OF[label]
        valence.append(Answer(truth, _most_probable_over([f.valence for f in faces]), subject))
        labels.append(Answer(truth, _most_probable_over([{f.label: 1} for f in faces]), subject))
        if has_emotions and label in EMOTIONS:
            emotions.append(
                Answer(label, _most_probable_over([f.emotions for f in faces]), subject)
            )
            if seen.sample.majority:
                majority.append(emotions[-1]._replace(truth=seen.sample.majority))
    scores = {"valence": score(valence, VALENCES), "label": score(labels, VALENCES)}
    further = {"emotions": emotions, "emotions_by_majority": majority}
    return scores | {key: score(answers, EMOTIONS) for key, answers in further.items() if answers}
