"""One session's folder, written as it goes by a thread of its own, so no disk holds up a frame."""

import itertools
import json
import logging
import shutil
import threading
from collections import deque
from collections.abc import Iterator
from datetime import datetime
from pathlib import Path
from time import sleep
from typing import Any, NamedTuple

from emotion_module.config.stored_session import (
    ABOUT_FILE,
    EVENTS_FILE,
    FRAMES_FILE,
    SESSION_VERSION,
)
from emotion_module.core.files import as_file_name
from emotion_module.core.table import as_cell
from emotion_module.errors import UserError
from emotion_module.labels import ACTION_UNITS
from emotion_module.media.result_files import (
    FACE_COLUMNS,
    LATER_COLUMNS,
    LATER_UNIT_COLUMNS,
    Record,
    rows_of,
)
from emotion_module.results import Event, Result
from emotion_module.study.growing_table import GrowingTable

WRITE_SECONDS, END_SECONDS = 0.4, 3.0
MAX_WAITING = 10_000  # frames, behind a disk that does not answer
MAX_NAME = 100
TIME_COLUMNS = ("time", "wall_time", "camera_time", "camera_frame")
FRAME_COLUMNS = (
    *TIME_COLUMNS,
    *("frame", "attended", "expression", "is_participant"),
    *FACE_COLUMNS,
    *LATER_COLUMNS,
    *ACTION_UNITS,
    *LATER_UNIT_COLUMNS,
)
EVENT_COLUMNS = (
    *TIME_COLUMNS,
    *("event", "id", "label", "emotion", "expression", "text", "key", "value", "state"),
)

log = logging.getLogger(__name__)


class When(NamedTuple):
    time: float  # by the module's clock
    wall_time: float
    stamp: tuple[int, float] | None  # the camera's count and time, for its latest frame


class SessionLog:
    """`problem` says why it cannot be written just now."""

    def __init__(
        self, log_folder: Path, participant: str, condition: str, about: dict[str, Any]
    ) -> None:
        for kind, name in (("participant", participant), ("condition", condition or "-")):
            if not (name.strip() and name.isprintable() and len(name) <= MAX_NAME):
                raise UserError(f"the {kind} must be 1 to {MAX_NAME} printable characters")
        started = datetime.now().astimezone()
        about = {
            "version": SESSION_VERSION,
            "participant": participant,
            "condition": condition,
            "started": started.isoformat(timespec="seconds"),
            **about,
        }
        try:
            self._create(log_folder, [f"{started:%Y-%m-%d_%H%M%S}", participant, condition], about)
        except OSError as error:
            raise UserError(f"cannot write a session in {log_folder}: {error.strerror}") from None
        self.problem: str | None = None
        self._start = 0.0
        self._frames: deque[tuple[When, Result, int | None]] = deque()
        self._events: deque[tuple[When, Event]] = deque()
        self._frame_numbers, self._lost_frames = itertools.count(), 0
        self._has_ended, self._has_tried_last = threading.Event(), threading.Event()
        self._writer = threading.Thread(target=self._write_until_done, daemon=True)

    def _create(self, log_folder: Path, words: list[str], about: dict[str, Any]) -> None:
        self.folder = _new_folder(log_folder, words)
        try:
            text = json.dumps(about, indent=1, ensure_ascii=False)
            (self.folder / ABOUT_FILE).write_text(text + "\n", "utf-8", "replace")
            self._frame_table = GrowingTable(self.folder / FRAMES_FILE, FRAME_COLUMNS)
            self._event_table = GrowingTable(self.folder / EVENTS_FILE, EVENT_COLUMNS)
            self._flush()
        except OSError:
            shutil.rmtree(self.folder, ignore_errors=True)
            raise

    def begin(self, time: float) -> None:
        self._start = time
        self._writer.start()

    def add_frame(self, when: When, result: Result, participant: int | None) -> None:
        if len(self._frames) < MAX_WAITING:
            self._frames.append((when, result, participant))
        else:
            self._lost_frames += 1
            self.problem = "the disk does not answer"

    def add_event(self, when: When, event: Event) -> None:
        self._events.append((when, event))

    def end(self) -> None:
        """Raises UserError if some of it is not on the disk."""
        self._has_ended.set()
        problem = self.problem if self._has_tried_last.wait(END_SECONDS) else "the disk is slow"
        lost = self._lost_frames + self._frame_table.lost_rows + self._event_table.lost_rows
        if problem or lost:
            waiting = f"; its end is written once that is over, if the module still runs: {problem}"
            raise UserError(
                f"{self.folder.name} has ended, but is not whole"
                + (f"; {lost} rows were lost" if lost else "")
                + (waiting if problem else "")
            )

    def _write_until_done(self) -> None:
        while not self._has_ended.wait(WRITE_SECONDS):
            self._write()
        self._write(to_disk=True)
        self._has_tried_last.set()
        while self.problem:
            sleep(WRITE_SECONDS)
            self._write(to_disk=True)
        self._frame_table.close()
        self._event_table.close()

    def _write(self, to_disk: bool = False) -> None:
        self._event_table.add(self._event_rows())
        self._frame_table.add(self._frame_rows())
        try:
            self._flush(to_disk)
        except OSError as error:
            if not self.problem:
                log.error("cannot write %s: %s; keeping it in memory", self.folder, error.strerror)
            self.problem = error.strerror
        else:
            if self.problem:
                log.info("%s is being written again", self.folder)
            self.problem = None

    def _flush(self, to_disk: bool = False) -> None:
        # Frames first: events that ran on past them would read as time with nobody there.
        self._frame_table.flush(to_disk)
        self._event_table.flush(to_disk)

    def _event_rows(self) -> Iterator[Record]:
        for _ in range(len(self._events)):
            when, event = self._events.popleft()
            texts = {key: as_cell(text) for key, text in event.items() if isinstance(text, str)}
            yield event | texts | self._times(when)

    def _frame_rows(self) -> Iterator[Record]:
        for _ in range(len(self._frames)):
            when, result, participant = self._frames.popleft()
            record = result.to_dict("", next(self._frame_numbers), 0.0) | self._times(when)
            for row in rows_of(record):
                row["is_participant"] = int(row["id"] == participant) if "id" in row else None
                yield row

    def _times(self, when: When) -> Record:
        count, stamp = when.stamp or (None, None)
        times = round(when.time - self._start, 4), round(when.wall_time, 4), stamp, count
        return dict(zip(TIME_COLUMNS, times, strict=True))


def _new_folder(parent: Path, words: list[str]) -> Path:
    """Never one that exists."""
    name = as_file_name(words)
    parent.mkdir(parents=True, exist_ok=True)
    for number in itertools.count(1):
        folder = parent / (name if number == 1 else f"{name}_{number}")
        try:
            folder.mkdir()
            break
        except FileExistsError:
            continue
    return folder
