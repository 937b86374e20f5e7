"""The log of an experiment: one row for each trial, written as it ends."""

import math
import statistics
from collections.abc import Sequence
from dataclasses import asdict, dataclass, fields
from pathlib import Path

from emotion_module.core.names import Spellings
from emotion_module.core.table import as_number, as_text, read_table
from emotion_module.errors import UserError
from emotion_module.evaluation.report import rate_line
from emotion_module.evaluation.scores import NO_FACE, Answer, score
from emotion_module.lab.tables import append_row
from emotion_module.labels import VALENCE_OF, VALENCES, parse_label

LOG_VERSION = "1"
PAPER_RESULT = "74.2% +- 2.8 (5 people, 10 expressions each)"


@dataclass(frozen=True)
class Trial:
    subject: str
    trial: str  # its number, or the replayed file
    asked: str
    answered: str
    reaction_s: float | None  # from the prompt to the first right answer that was not neutral


COLUMNS = (*(column.name for column in fields(Trial)), "version")


def append_trial(path: Path, trial: Trial) -> None:
    append_row(path, COLUMNS, {**asdict(trial), "version": LOG_VERSION})


def read_trials(path: Path) -> list[Trial]:
    trials, spelled = [], Spellings()
    rows = read_table(path, COLUMNS).rows if path.exists() else ()
    for line, row in {tuple(row.values()): (line, row) for line, row in rows}.values():  # once each
        try:
            if not row["version"]:
                raise UserError("the row has no version; is a cell missing?")
            if row["version"] != LOG_VERSION:
                raise UserError(
                    f"format version {row['version']}; this release reads {LOG_VERSION}"
                )
            reaction = as_number(row["reaction_s"]) if row["reaction_s"] else None
            if reaction is not None and not 0 <= reaction < math.inf:
                raise UserError(f"{reaction} is no reaction time")
            subject, trial = spelled(as_text(row["subject"])), as_text(row["trial"])
            asked = VALENCE_OF[parse_label(row["asked"])]
            answered = row["answered"].lower()
            answered = answered if answered == NO_FACE else VALENCE_OF[parse_label(answered)]
            trials.append(Trial(subject, trial, asked, answered, reaction))
        except ValueError as error:
            raise UserError(f"{path}, line {line}: {error}") from None
    return trials


def summarise(trials: Sequence[Trial]) -> str:
    scores = score([Answer(t.asked, t.answered, t.subject) for t in trials], VALENCES)

    def line(name: str, rate: dict[str, object], own: Sequence[Trial]) -> str:
        times = [trial.reaction_s for trial in own if trial.reaction_s is not None]
        reaction = f"  median reaction {statistics.median(times):.2f} s" if times else ""
        return rate_line(name, rate) + reaction

    lines = [
        line(s, rate, [t for t in trials if t.subject == s]) for s, rate in scores["people"].items()
    ]
    return "\n".join(
        [
            "accuracy (95% intervals)",
            *lines,
            line("overall", scores, trials),
            f"  {'paper':<17} {PAPER_RESULT}",
        ]
    )
