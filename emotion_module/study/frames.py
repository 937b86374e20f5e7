"""From rows of results, in any of their files or none, to a person's trace."""

import math
from collections.abc import Callable, Sequence
from operator import itemgetter
from typing import Any

import numpy as np

from emotion_module.core.arrays import Array
from emotion_module.core.table import as_number
from emotion_module.display.trace import Trace
from emotion_module.errors import UserError, naming, unknown_name
from emotion_module.labels import ACTION_UNITS, EMOTIONS, EXPRESSIONS, VALENCE_OF

REQUIRED = ("expression", "time", "id", "label")
MEASURES = (
    *("smile", "speaking", "facing", "readable", "blink", "valence_positive", "valence_negative"),
    *EMOTIONS[1:],
)
UNITS = tuple(f"intensity_{unit.lower()}" for unit in ACTION_UNITS)
WORDS = {"label": ("", *VALENCE_OF), "emotion": ("", *VALENCE_OF), "expression": EXPRESSIONS}
TRUTH = {"true": 1.0, "false": 0.0, "": math.nan}
CHUNK = 10_000  # rows kept as text
# A frame stands for the time until the next, unless the camera was silent for this many seconds.
SILENCE = 1.0
USUAL_PERIOD = 1 / 30


class Frames:
    """Takes a row for each face, in the order of `header`, and keeps a few numbers of each."""

    def __init__(self, header: Sequence[str], with_units: bool = False) -> None:
        wanted = (*REQUIRED, "attended", "is_participant", "emotion", *MEASURES)
        self._names = [name for name in (*wanted, *UNITS * with_units) if name in header]
        self._pick = itemgetter(*map(header.index, self._names))
        self._rows: list[tuple[Any, ...]] = []
        self._chunks: list[list[Array]] = []

    def add(self, row: Sequence[Any]) -> None:
        self._rows.append(self._pick(row))
        if len(self._rows) >= CHUNK:
            self._convert()

    @property
    def moves(self) -> bool:
        """Whether there is more than one moment."""
        return len(np.unique(self._columns()["time"])) > 1

    def of_attended(self) -> Trace:
        """For a source of `analyze`, which lasts from its first frame to its last."""
        columns = self._columns()
        times = columns["time"] = columns["time"] - columns["time"][:1]
        codes = columns["expression"].astype(int)
        changes = np.flatnonzero(np.diff(codes, prepend=-1))
        robot = [(float(times[index]), EXPRESSIONS[codes[index]]) for index in changes]
        seconds = float(times[-1]) + _period(np.unique(times))
        return _trace(columns, columns["id"] == columns["attended"], seconds, robot)

    def of_participant(
        self, last_event: float, robot: Sequence[tuple[float, str]]
    ) -> tuple[Trace, float]:
        """For a session; with the seconds in which only others were in view."""
        columns = self._columns()
        times, is_own = columns["time"], columns["is_participant"] == 1
        seconds = float(times.max(initial=last_event))
        is_other = np.isfinite(columns["id"]) & ~np.isin(times, times[is_own])
        others = _trace(columns, is_other, seconds, robot)
        return _trace(columns, is_own, seconds, robot), float((others.ends - others.starts).sum())

    def _convert(self) -> None:
        columns = zip(*self._rows, strict=True) if self._rows else [()] * len(self._names)
        self._chunks.append(list(map(_numbers, self._names, columns)))
        self._rows = []

    def _columns(self) -> dict[str, Array]:
        """In order of time, as someone may have sorted the rows."""
        self._convert()
        joined = dict(
            zip(self._names, map(np.concatenate, zip(*self._chunks, strict=True)), strict=True)
        )
        if not np.isfinite(joined["time"]).all():
            raise UserError("a row has no time")
        order = np.argsort(joined["time"], kind="stable")
        return {name: column[order] for name, column in joined.items()}


def _numbers(name: str, cells: Sequence[Any]) -> Array:
    """A word becomes its place in WORDS. Cells repeat, so each different one is read once."""
    read: Callable[[Any], float] = (lambda c: _word(name, c)) if name in WORDS else _number
    with naming(f"column '{name}'"):
        known = {cell: read(cell) for cell in set(cells)}
    return np.fromiter(map(known.__getitem__, cells), float if name == "time" else np.float32)


def _word(name: str, cell: Any) -> int:
    word = str(cell or "").strip().lower()
    if word not in WORDS[name]:
        raise unknown_name(name, cell, filter(None, WORDS[name]))
    return WORDS[name].index(word)


def _number(cell: Any) -> float:
    if not isinstance(cell, str):
        return math.nan if cell is None else float(cell)
    word = cell.strip().lower()
    return TRUTH[word] if word in TRUTH else as_number(word)


def _period(times: Array) -> float:
    return float(np.median(np.diff(times))) if len(times) > 1 else USUAL_PERIOD


def _trace(
    columns: dict[str, Array], chosen: Array, seconds: float, robot: Sequence[tuple[float, str]]
) -> Trace:
    times = np.unique(columns["time"])
    period, gaps = _period(times), np.diff(times, append=seconds)
    ends = times + np.where(gaps > max(SILENCE, 3 * period), period, gaps)
    starts, firsts = np.unique(columns["time"][chosen], return_index=True)
    rows = np.flatnonzero(chosen)[firsts]
    labels = columns["label"][rows].astype(int)
    emotions = columns["emotion"][rows].astype(int) if "emotion" in columns else labels
    shows = np.array(WORDS["label"])[np.where(emotions > 0, emotions, labels)]
    if (shows == "").any():
        raise UserError("a face has no label")
    numbers = {name: columns[name][rows] for name in (*MEASURES, *UNITS) if name in columns}
    return Trace(seconds, starts, ends[np.searchsorted(times, starts)], shows, numbers, robot)
