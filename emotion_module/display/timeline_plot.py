"""The attended person's emotions and action units over time."""

from dataclasses import replace
from pathlib import Path

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from emotion_module.results import Result

MAX_POINTS = 2000  # for each source; a longer one is thinned, so memory does not grow with it


class _Series:
    def __init__(self) -> None:
        self.points: list[tuple[float, Result]] = []
        self._seen, self._stride = 0, 1

    def add(self, time: float, result: Result) -> None:
        if self._seen % self._stride == 0:
            face = result.attended_face
            slim = [replace(face, landmarks=None, features=None)] if face else []
            self.points.append((time, replace(result, faces=slim)))
        self._seen += 1
        if len(self.points) > MAX_POINTS:
            self.points, self._stride = self.points[::2], self._stride * 2


class TimelinePlot:
    def __init__(self) -> None:
        self._sources: list[tuple[str, _Series]] = []

    def start(self, source: str) -> None:
        self._sources.append((source, _Series()))

    def add(self, time: float, result: Result) -> None:
        self._sources[-1][1].add(time, result)

    def save(self, path: Path) -> None:
        panels = []
        for source, series in self._sources:
            faces = [result.attended_face for _, result in series.points]
            times = [time for time, _ in series.points]
            emotions = [(face.emotions or face.valence) if face else {} for face in faces]
            units = [(face.action_units or {}) if face else {} for face in faces]
            panels.append((source, times, emotions, [r.expression for _, r in series.points]))
            if any(units):
                panels.append(("", times, units, []))
        figure = Figure((10, 3.2 * len(panels)), layout="constrained")
        for axes, panel in zip(
            figure.subplots(len(panels), squeeze=False)[:, 0], panels, strict=True
        ):
            source, times, values, expressions = panel
            if expressions or not values:
                axes.set_title(
                    source.encode(errors="replace").decode(), parse_math=False, loc="left"
                )
                draw_probabilities(axes, times, values, expressions)
            else:
                _draw_units(axes, times, values)
            axes.set_xlabel("seconds")
        figure.savefig(path, dpi=100)


def _table(values: list[dict[str, float]]) -> tuple[list[str], np.ndarray]:
    names = list(next(filter(None, values), {}))
    return names, np.array([[row.get(name, np.nan) for row in values] for name in names])


def draw_probabilities(
    axes: Axes, times: list[float], values: list[dict[str, float]], expressions: list[str]
) -> None:
    names, table = _table(values)
    colours = {"neutral": "0.6", "happiness": "C2", "positive": "C2", "anger": "C3"}
    colours |= {"negative": "C3", "surprise": "C1", "sadness": "C0", "disgust": "C8"}
    colours |= {"fear": "C4", "contempt": "C5"}
    for name, row in zip(names, table, strict=True):
        axes.plot(times, row, "o" if len(times) == 1 else "-", label=name, color=colours[name])
    starts = [i for i, name in enumerate(expressions) if i == 0 or name != expressions[i - 1]]
    for count, index in enumerate(starts):
        axes.axvline(times[index], color="0.85", zorder=0)
        axes.text(times[index], 1.03 + 0.08 * (count % 2), f" {expressions[index]}", fontsize=8)
    axes.set(ylim=(0, 1.2), ylabel="probability")
    axes.margins(x=0)
    if names:
        axes.legend(loc="upper left", bbox_to_anchor=(1, 1), frameon=False)


def _draw_units(axes: Axes, times: list[float], values: list[dict[str, float]]) -> None:
    names, table = _table(values)
    span = (min(times), max(max(times), min(times) + 0.01), len(names) - 0.5, -0.5)
    axes.imshow(table, "viridis", aspect="auto", interpolation="none", vmin=0, vmax=1, extent=span)
    axes.set_yticks(range(len(names)), names, fontsize=7)
    axes.figure.colorbar(axes.images[0], ax=axes, label="activation", pad=-0.1)
