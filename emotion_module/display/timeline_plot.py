"""A person over time: bands for their label, their speech and the robot, over smoothed curves."""

from collections.abc import Iterable, Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import Patch, PathPatch
from matplotlib.path import Path

from emotion_module.core.arrays import Array
from emotion_module.display.style import COLOURS, INK, PAGE_WIDTH, shortened
from emotion_module.display.trace import Trace
from emotion_module.labels import ACTION_UNITS, EMOTIONS, EXPRESSIONS

BINS = 600
SMOOTHING_BINS, LEAST_SMOOTHING = 2.0, 0.08  # the Gaussian's deviation; the second in seconds
FAINTEST_CURVE = 0.15  # one that never passes this is left out
MAX_NAMED_MARKS = 12
IN_MINUTES_FROM = 120  # seconds
# Inches: around the curves, and the heights of the curves and of the units.
LEFT, RIGHT, ABOVE, BELOW, CURVES, UNITS = 0.62, 1.18, 0.92, 0.42, 1.15, 2.5
BANDS, BAND_PITCH, BAND_HEIGHT = ("robot", "speech", "person"), 0.16, 0.125  # in heights of CURVES

ROBOT_FACES = {name: f"robot: {name}" for name in EXPRESSIONS} | {"neu": "neutral"}

Span = tuple[float, float, str]


def timeline_figure(traces: Sequence[tuple[str, Trace]]) -> Figure:
    """One under another, each with its title. Call it, and save the figure, within `styled`."""
    heights = [ABOVE + CURVES + BELOW + (UNITS + 0.1) * _has_units(t) for _, t in traces]
    figure, total = Figure((PAGE_WIDTH, sum(heights))), sum(heights)

    def add_axes(top: float, height: float, left: float = LEFT, width: float = 0) -> Axes:
        width = width or PAGE_WIDTH - LEFT - RIGHT
        return figure.add_axes(
            (left / PAGE_WIDTH, 1 - (top + height) / total, width / PAGE_WIDTH, height / total)
        )

    for (title, trace), top in zip(traces, np.cumsum([0, *heights]), strict=False):
        name, unit = ("minutes", 60) if trace.seconds >= IN_MINUTES_FROM else ("seconds", 1)
        axes = add_axes(top + ABOVE, CURVES)
        axes.set(xlim=(0, trace.seconds / unit), ylim=(0, 1), yticks=(0, 0.5, 1))
        figure.text(LEFT / PAGE_WIDTH, 1 - (top + 0.2) / total, shortened(title, 80), size=9)
        colours = _draw_bands(axes, trace, unit)
        _draw_legend(axes, colours, _draw_curves(axes, trace, unit))
        _draw_marks(axes, trace, unit)
        if _has_units(trace):
            axes.tick_params(labelbottom=False)
            top += ABOVE + CURVES + 0.1
            axes = add_axes(top, UNITS)
            _draw_units(axes, add_axes(top, UNITS, PAGE_WIDTH - RIGHT + 0.12, 0.1), trace, unit)
        axes.set_xlabel(name)
    return figure


def smoothed(trace: Trace, values: Array) -> Array:
    """At the middle of each of BINS; NaN where the person is not seen."""
    edges = np.linspace(0, trace.seconds, BINS + 1)
    corners = np.column_stack((trace.starts, trace.ends)).ravel()
    weights = (trace.ends - trace.starts) * np.isfinite(values)

    def in_bins(amounts: Array) -> Array:
        totals = np.repeat(np.cumsum(np.append(0, amounts)), 2)[1:-1]
        return np.diff(np.interp(edges, corners, totals)) if len(corners) else np.zeros(BINS)

    seen, sums = in_bins(weights), in_bins(weights * np.nan_to_num(values))
    deviation = min(max(SMOOTHING_BINS, LEAST_SMOOTHING / edges[1]), BINS / 10)
    kernel = np.exp(
        -0.5 * (np.arange(-int(3 * deviation), int(3 * deviation) + 1) / deviation) ** 2
    )
    mean = np.convolve(sums, kernel, "same") / np.maximum(np.convolve(seen, kernel, "same"), 1e-12)
    return np.where(seen > 1e-9, mean, np.nan)


def _has_units(trace: Trace) -> bool:
    return bool(np.isfinite(trace.numbers.get("intensity_au12", ())).any())


def _draw_bands(axes: Axes, trace: Trace, unit: int) -> list[str]:
    """Returns what their colours stand for."""
    speaking = trace.numbers.get("speaking", np.zeros(0)) > 0
    speech = trace.runs(speaking) if speaking.any() else []
    bands: dict[str, list[Span]] = {
        "person": [(*trace.span(run), trace.shows[run.start]) for run in trace.runs(trace.shows)],
        "speech": [(*trace.span(run), "speech") for run in speech if speaking[run.start]],
        "robot": trace.robot_spans(),
    }
    for index, band in enumerate(BANDS):
        low = 1.09 + index * BAND_PITCH
        axes.text(-0.012, low, band, transform=axes.transAxes, ha="right", va="bottom")
        _draw_boxes(axes, [(0, trace.seconds / unit)], low, fill=False, ec="0.8", lw=0.4)
        for name in dict.fromkeys(name for *_, name in bands[band]):
            own = [(start / unit, end / unit) for start, end, n in bands[band] if n == name]
            _draw_boxes(axes, own, low, color=COLOURS[name], lw=0)
    return [name for band in ("person", "robot") for *_, name in bands[band]]


def _draw_boxes(
    axes: Axes, spans: Iterable[tuple[float, float]], low: float, **style: object
) -> None:
    """As one path, since a long session has thousands."""
    high = low + BAND_HEIGHT
    corners = np.array([((a, low), (b, low), (b, high), (a, high)) for a, b in spans])
    axes.add_artist(PathPatch(Path.make_compound_path_from_polys(corners), clip_on=False, **style))


def _draw_curves(axes: Axes, trace: Trace, unit: int) -> list[str]:
    """Returns the names of those drawn."""
    known = {name: v for name, v in trace.numbers.items() if np.isfinite(v).any()}
    curves = {name: known[name] for name in EMOTIONS[1:] if name in known}
    curves = curves or {n[8:]: v for n, v in known.items() if n.startswith("valence_")}
    middles, drawn = (np.arange(BINS) + 0.5) * trace.seconds / unit / BINS, []
    for name, values in curves.items():
        if ((curve := smoothed(trace, values)) > FAINTEST_CURVE).any():
            axes.plot(middles, curve, color=COLOURS[name], lw=1.1, clip_on=False)
            drawn.append(name)
    if "smile" in known:
        axes.plot(middles, smoothed(trace, known["smile"]), color=INK, lw=0.6, clip_on=False)
        drawn.append("smile")
    axes.set_ylabel("probability")
    return drawn


def _draw_legend(axes: Axes, in_bands: list[str], curves: list[str]) -> None:
    names: dict[str, str] = {}  # an emotion and the robot's face for it share a colour
    for name, colour in COLOURS.items():
        if name in in_bands or name in curves:
            names.setdefault(colour, ROBOT_FACES.get(name, name))
    entries: list[Patch | Line2D] = [
        Patch(color=colour, label=name) for colour, name in names.items()
    ]
    if "smile" in curves:
        entries.append(Line2D([], [], color=INK, lw=0.6, label="smile strength"))
    axes.legend(
        handles=entries,
        loc="upper left",
        bbox_to_anchor=(1.005, 1.6),
        frameon=False,
        fontsize=7,
        handlelength=1,
        handletextpad=0.5,
    )


def _draw_marks(axes: Axes, trace: Trace, unit: int) -> None:
    if trace.marks:
        axes.vlines([time / unit for time, _ in trace.marks], 0, 1, "0.45", ":", lw=0.7)
    named = -np.inf
    for time, text in trace.marks if len(trace.marks) <= MAX_NAMED_MARKS else ():
        if time - named > trace.seconds / 40:  # the width of a line of text
            named, style = time, {"rotation": 90, "va": "top", "size": 6.5, "color": INK}
            axes.text((time + trace.seconds / 250) / unit, 0.98, shortened(text, 20), style)


def _draw_units(axes: Axes, scale: Axes, trace: Trace, unit: int) -> None:
    is_held = trace.numbers.get("readable", 1) == 0
    rows = (trace.numbers[f"intensity_{name.lower()}"] for name in ACTION_UNITS)
    table = [smoothed(trace, np.where(is_held, np.nan, row)) for row in rows]
    extent = (0, trace.seconds / unit, len(table) - 0.5, -0.5)
    picture = axes.imshow(
        table, "viridis", aspect="auto", interpolation="none", vmin=0, vmax=1, extent=extent
    )
    axes.set_yticks(range(len(table)), ACTION_UNITS, fontsize=6.5)
    axes.figure.colorbar(picture, scale, label="intensity")
