"""A report's folder. Recordings are taken one at a time, so that memory does not grow with them."""

import csv
import logging
import tempfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack
from pathlib import Path

from emotion_module.core.files import as_file_name, replacing
from emotion_module.core.names import Spellings
from emotion_module.core.table import as_cell
from emotion_module.display.comparison_plot import comparison_figure
from emotion_module.display.style import styled
from emotion_module.display.timeline_plot import timeline_figure
from emotion_module.study import page
from emotion_module.study.conditions import compare
from emotion_module.study.measures import MEASURES, Episode, Row, find_episodes, summarise
from emotion_module.study.recordings import Recording
from emotion_module.study.session_setup import Setup

REPORT_VERSION = 1
FILES = ("report.html", "summary.csv", "episodes.csv", "conditions.csv")
NAMES = ("participant", "condition", "session")
WORTH_A_NOTE = 0.1  # of a session

log = logging.getLogger(__name__)


class Report:
    """Its files take the place of earlier ones when `files` closes without an error."""

    def __init__(self, folder: Path, files: ExitStack) -> None:
        self._folder, self._files = folder, files
        files.enter_context(styled())
        self._write_episode = self._table("episodes.csv", (*NAMES, *Episode._fields))
        self._timelines = files.enter_context(
            tempfile.TemporaryFile("w+", encoding="utf-8", errors="replace", dir=folder)  # noqa: SIM115
        )
        self._spellings = {"participant": Spellings(), "condition": Spellings()}
        self._setups: dict[str, Setup] = {}  # of each condition's first session
        self._pdfs = {"conditions"}
        self.summary: list[Row] = []
        self.notes: list[str] = []

    def add(self, recording: Recording) -> None:
        episodes = find_episodes(recording)
        row = summarise(recording, episodes)
        row |= {key: spelled(row[key]) for key, spelled in self._spellings.items()}
        self.summary.append(row)
        for episode in episodes:
            self._write_episode({key: row[key] for key in NAMES} | episode._asdict())
        usual = self._setups.setdefault(row["condition"], recording.setup)
        for doubt in _doubts(row, recording.setup, usual):
            self.notes.append(f"{row['session']}: {doubt}")
            log.warning("%s", self.notes[-1])
        names = list(filter(None, (row["participant"], row["condition"])))
        figure, pdf = timeline_figure([(", ".join(names), recording.trace)]), self._pdf_for(names)
        figure.savefig(self._new(pdf))
        self._timelines.write(page.timeline_section(len(self.summary), row, figure, pdf))

    def finish(self) -> None:
        write = self._table("summary.csv", list(self.summary[0]))
        for row in self.summary:
            write(row)
        groups = compare(self.summary)
        columns = ("measure", "condition", "people", "mean", "low", "high")
        write = self._table("conditions.csv", columns)
        for key, each in groups.items():
            for condition, people, mean, margin in each:
                ends = () if mean is None or margin is None else (mean - margin, mean + margin)
                write(dict(zip(columns, (key, condition, len(people), mean, *ends), strict=False)))
        figure = comparison_figure({MEASURES[key][:2]: each for key, each in groups.items()})
        figure.savefig(self._new("figures/conditions.pdf"))
        self._timelines.seek(0)
        with self._new("report.html").open("w", encoding="utf-8", errors="replace") as file:
            file.writelines(page.page(self.summary, groups, figure, self.notes, self._timelines))

    def _new(self, name: str) -> Path:
        return self._files.enter_context(replacing(self._folder / name))

    def _pdf_for(self, names: Sequence[str]) -> str:
        name, number = (stem := as_file_name(names) or "timeline"), 1
        while name.casefold() in self._pdfs:
            number += 1
            name = f"{stem}_{number}"
        self._pdfs.add(name.casefold())
        return f"figures/{name}.pdf"

    def _table(self, name: str, columns: Sequence[str]) -> Callable[[Row], object]:
        file = self._files.enter_context(
            self._new(name).open("w", encoding="utf-8", errors="replace", newline="")
        )
        writer = csv.DictWriter(file, (*columns, "version"))
        writer.writeheader()
        return lambda row: writer.writerow(
            {key: _cell(value) for key, value in row.items()} | {"version": REPORT_VERSION}
        )


def _cell(value: object) -> object:
    if isinstance(value, float):
        return round(value, 4)
    return as_cell(value) if isinstance(value, str) else value


def _doubts(row: Row, setup: Setup, usual: Setup) -> Iterator[str]:
    if row["condition"] and (own := list(setup.unlike(usual))):
        yield f"unlike its condition's first session, it ran with {', '.join(own)}"
    if later := [f"{key} {value}" for key, value in setup.set_later.items()]:
        yield f"settings were changed during it, to {', '.join(later)}"
    if (held := row["face_held"] or 0) > WORTH_A_NOTE:
        yield f"the robot's face was held by 'show' for {held:.0%} of it"
    if row["complete"] == 0:
        yield f"it was never stopped, and is reported up to {row['seconds']:.1f} s"
    if (others := row["only_others_seen"] or 0) > WORTH_A_NOTE:
        yield f"for {others:.0%} of it someone was in view, but not the participant"
    elif not row["seen"]:
        yield "nobody was seen"
    if row["face_connected"] is not None and row["face_connected"] < 1 - WORTH_A_NOTE:
        yield f"the robot's face was connected for only {row['face_connected']:.0%} of it"
