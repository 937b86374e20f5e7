"""Conditions side by side. The person is the unit: their sessions in one condition are averaged."""

import statistics
from collections.abc import Sequence

import numpy as np

from emotion_module.display.comparison_plot import Group
from emotion_module.study.measures import MEASURES, Row

CONFIDENCE = 0.95


def compare(summary: Sequence[Row]) -> dict[str, list[Group]]:
    """For each measure that anyone has, a group for each condition."""
    conditions = list(dict.fromkeys(row["condition"] for row in summary))
    measured = [key for key in MEASURES if any(row[key] is not None for row in summary)]
    return {key: [_group(name, key, summary) for name in conditions] for key in measured}


def student_t(degrees: int) -> float:
    """The two-sided critical value. With t = sqrt(n) tan(a), the density is cos(a)^(n - 1)."""
    angles = np.linspace(0, np.pi / 2, 20_001)
    mass = np.cumsum(np.cos((angles[1:] + angles[:-1]) / 2) ** (degrees - 1))
    return float(np.sqrt(degrees) * np.tan(np.interp(CONFIDENCE * mass[-1], mass, angles[1:])))


def _group(condition: str, key: str, summary: Sequence[Row]) -> Group:
    sessions: dict[str, list[float]] = {}
    for row in summary:
        if row["condition"] == condition and row[key] is not None:
            sessions.setdefault(row["participant"], []).append(row[key])
    people = {person: statistics.fmean(values) for person, values in sessions.items()}
    values, count = list(people.values()), len(people)
    mean = statistics.fmean(values) if values else None
    margin = student_t(count - 1) * statistics.stdev(values) / count**0.5 if count > 1 else None
    return Group(condition, people, mean, margin)
