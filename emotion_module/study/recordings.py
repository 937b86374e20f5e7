"""Reads what a report is about: sessions, and the sources in `analyze`'s results."""

import json
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path, PurePath
from typing import Any

from emotion_module.config.stored_session import (
    ABOUT_FILE,
    EVENTS_FILE,
    FRAMES_FILE,
    StoredEvent,
    read_about,
    read_events,
    shown_in,
)
from emotion_module.core.files import open_lines
from emotion_module.core.table import as_number, as_text, open_table
from emotion_module.display.trace import Trace, spans_of
from emotion_module.errors import UserError, naming
from emotion_module.media.result_files import csv_columns, holds_results, rows_of
from emotion_module.results import RESULT_VERSION
from emotion_module.study.frames import REQUIRED, Frames
from emotion_module.study.session_setup import Setup

LONGEST_RECORD = 2**20  # characters; 64 faces with their landmarks fit
RESULT_HEADER = [name.lower() for name in csv_columns(with_units=True)]

Rows = Iterator[Sequence[Any]]


@dataclass(frozen=True)
class Recording:
    name: str
    participant: str
    condition: str
    trace: Trace
    # Only a session has these.
    started: str | None = None
    responses: Sequence[tuple[float, str, float]] = ()  # from when, `response`, and its delay
    others_seconds: float | None = None
    face_seconds: float | None = None  # for which the robot's face was connected and answering
    held_seconds: float | None = None  # by `show`
    is_complete: bool | None = None
    setup: Setup = field(default_factory=Setup)


def find_recordings(sources: Iterable[Path]) -> list[Path]:
    """Session folders and results files, each once. A source with none stands for itself."""
    found: dict[Path, Path] = {}
    for source in sources:
        if source.is_dir():
            paths = sorted(about.parent for about in source.rglob(ABOUT_FILE))
            paths += sorted(filter(holds_results, source.iterdir()))
        elif source.name in (ABOUT_FILE, FRAMES_FILE, EVENTS_FILE) and not holds_results(source):
            paths = [source.parent]
        else:
            paths = []
        found |= {path.resolve(): path for path in paths or [source]}
    return list(found.values())


def read_recordings(path: Path) -> Iterator[Recording]:
    if (path / ABOUT_FILE).exists():
        return iter([_read_session(path)])
    if holds_results(path):
        return _read_results(path)
    cause = "holds neither a session nor the results of 'analyze'"
    raise UserError(f"{path} {cause if path.exists() else 'does not exist'}")


def result_rows(record: dict[str, Any]) -> Rows:
    """In the order of RESULT_HEADER."""
    return ([*map(row.get, csv_columns(with_units=True))] for row in rows_of(record))


def _read_session(folder: Path) -> Recording:
    about, events, path = read_about(folder), read_events(folder), folder / FRAMES_FILE
    with open_table(path, (*REQUIRED, "is_participant"), growing=True) as (header, _, rows):
        frames = Frames(header)
        with naming(path):
            for _, row in rows:
                frames.add(row)
            trace, others = frames.of_participant(
                events[-1].time if events else 0, shown_in(events)
            )
    if trace.seconds <= 0:
        raise UserError(f"{folder} ended before anything was written")

    def cells(event: str, column: str) -> list[tuple[float, str]]:
        return [(e.time, e.cells.get(column, "")) for e in events if e.event == event]

    face = spans_of(cells("face", "state"), trace.seconds)
    shows = [(e.time, e.cells.get("value", "")) for e in events if e.cells.get("key") == "show"]
    held = spans_of([(0.0, str(about.get("show", "auto"))), *shows], trace.seconds)
    with naming(folder):
        responses = _responses(about["settings"], events)
    return Recording(
        folder.resolve().name,
        about["participant"],
        about["condition"],
        replace(trace, marks=cells("mark", "text")),
        str(about.get("started", "")),
        responses,
        others,
        sum(end - start for start, end, state in face if state.lower() == "connected"),
        sum(end - start for start, end, expression in held if expression.lower() != "auto"),
        any(state.lower() == "stopped" for _, state in cells("session", "state")),
        Setup.of_session(about, events),
    )


def _responses(
    settings: dict[str, Any], events: Sequence[StoredEvent]
) -> list[tuple[float, str, float]]:
    def now(time: float) -> tuple[float, str, float]:
        response = str(settings.get("response", "live")).lower()
        return time, response, as_number(str(settings.get("delay", 0))) * (response == "delayed")

    responses = [now(0.0)]
    for time, event, cells in events:
        if event == "setting":
            settings = settings | {cells.get("key", "").lower(): cells.get("value", "")}
            responses.append(now(time))
    return responses


def _read_results(path: Path) -> Iterator[Recording]:
    """A recording for each source, of whoever is attended in it."""
    sources: dict[str, tuple[Frames, dict[str, Any]]] = {}
    with _open_results(path) as (header, rows):
        source, version = header.index("source"), header.index("version")
        for row in rows:
            if row[source] not in sources:
                if as_number(str(row[version])) != RESULT_VERSION:
                    raise UserError(
                        f"format version {row[version]}; this release reads {RESULT_VERSION}"
                    )
                sources[row[source]] = Frames(header), dict(zip(header, row, strict=True))
            sources[row[source]][0].add(row)
        traces = [
            (frames.of_attended(), first) for frames, first in sources.values() if frames.moves
        ]
        if not traces:
            raise UserError("it holds only lone images, which have no timeline")
    for trace, first in traces:
        name = as_text(str(first["source"]).strip())
        participant = as_text(first.get("participant", "").strip()) or _named_after(name)
        condition = as_text(first.get("condition", "").strip())
        yield Recording(f"{path.name}: {name}", participant, condition, trace)


def _named_after(source: str) -> str:
    """With its folder, as P01/video.mp4 and P02/video.mp4 are two people."""
    path = PurePath(source)
    return PurePath(path.parent.name, path.stem).as_posix()


@contextmanager
def _open_results(path: Path) -> Iterator[tuple[list[str], Rows]]:
    if path.suffix.lower() == ".csv":
        required = (*REQUIRED, "source", "attended", "version")
        with open_table(path, required, growing=True) as (header, _, rows), naming(path):
            yield header, (row for _, row in rows)
    else:
        with open_lines(path, LONGEST_RECORD) as lines, naming(path):
            try:
                yield RESULT_HEADER, _json_rows(lines)
            except TypeError:
                raise UserError("it holds a list where a number or a name belongs") from None


def _json_rows(lines: Iterator[str]) -> Rows:
    for number, line in enumerate(lines, 1):
        try:
            yield from result_rows(json.loads(line)) if line.strip() else ()
        except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
            if line.endswith("\n"):  # else it is half a last line, from a run that was killed
                raise UserError(f"line {number} is not a frame's result") from None
