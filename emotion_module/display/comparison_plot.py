"""Measures by condition: each person as a point, beside the mean and its interval."""

import itertools
import math
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from emotion_module.display.style import INK, PAGE_WIDTH, shortened

CONDITION_COLOURS = ("#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00")
POINTS_AT, POINTS_WIDTH, MEAN_AT = -0.12, 0.26, 0.2  # from a condition's tick


class Group(NamedTuple):
    condition: str
    people: dict[str, float]
    mean: float | None
    margin: float | None  # half of the mean's 95% interval


def comparison_figure(panels: Mapping[tuple[str, str], Sequence[Group]]) -> Figure:
    """Each panel is under its title and unit. A unit of % takes shares."""
    conditions = len(next(iter(panels.values())))
    columns = 4 if conditions <= 2 else 3 if conditions <= 4 else 2
    rows = math.ceil(len(panels) / columns)
    figure = Figure((PAGE_WIDTH, 1.9 * rows), layout="constrained")
    for number, ((title, unit), groups) in enumerate(panels.items(), 1):
        axes = figure.add_subplot(rows, columns, number)
        _draw_groups(axes, groups, crowded=conditions * columns / 68)
        axes.set_title(title if unit == "%" else f"{title} ({unit})", loc="left", fontsize=8)
        # An interval from few people can reach past what is possible.
        limit = 1.04 if unit in ("%", "0 to 1") else math.inf
        has_values = any(value for group in groups for value in group.people.values())
        top = min(1.08 * axes.dataLim.y1, limit) if has_values else 1.04
        axes.set_ylim(-0.04 * top, top)
        if unit == "%":
            axes.yaxis.set_major_formatter(PercentFormatter(1, decimals=0 if top > 0.06 else 1))
            axes.locator_params("y", nbins=5, steps=[1, 2, 5, 10])
    return figure


def _draw_groups(axes: Axes, groups: Sequence[Group], crowded: float) -> None:
    """`crowded` is the share of a condition's width that one letter takes."""
    places = []
    for index, (group, colour) in enumerate(zip(groups, itertools.cycle(CONDITION_COLOURS))):
        spread = (np.arange(len(group.people)) + 0.5) / max(len(group.people), 1) - 0.5
        across, values = index + POINTS_AT + POINTS_WIDTH * spread, list(group.people.values())
        places.append(dict(zip(group.people, zip(across, values, strict=True), strict=True)))
        axes.scatter(across, values, 12, colour, alpha=0.75, linewidths=0, zorder=2)
        if group.margin is not None and group.mean is not None:
            axes.errorbar(
                index + MEAN_AT, group.mean, group.margin, fmt="o", color=INK, ms=3.5, lw=1.1
            )
    same_person = [
        (left[person], right[person])
        for left, right in itertools.pairwise(places)
        for person in left
        if person in right
    ]
    axes.add_collection(LineCollection(same_person, colors="0.82", linewidths=0.5, zorder=1))
    names = [shortened(group.condition, 20) or "all" for group in groups]
    slant = {"rotation": 35, "ha": "right"} if crowded * max(map(len, names)) > 1 else {}
    axes.set_xticks(range(len(groups)), names, **slant)  # type: ignore[arg-type]
    axes.set_xlim(-0.5, len(groups) - 0.5)
