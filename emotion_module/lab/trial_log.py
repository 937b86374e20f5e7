"""The log of an experiment: one row for each trial, written as it ends."""

import statistics
from collections.abc import Sequence
from dataclasses import asdict, dataclass, fields
from pathlib import Path

from emotion_module.core.table import read_table
from emotion_module.errors import UserError
from emotion_module.evaluation.report import rate_line
from emotion_module.evaluation.scores import Answer, score
from emotion_module.lab.tables import append_row
from emotion_module.labels import VALENCES, parse_label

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
    trials = []
    for line, row in read_table(path, COLUMNS).rows if path.exists() else ():
        try:
            if row["version"] != LOG_VERSION:
                raise UserError(
                    f"format version {row['version']}; this release reads {LOG_VERSION}"
                )
            reaction = float(row["reaction_s"].replace(",", ".")) if row["reaction_s"] else None
            subject, trial = (row[key].removeprefix("'") for key in ("subject", "trial"))
            trials.append(
                Trial(subject, trial, parse_label(row["asked"]), row["answered"].lower(), reaction)
            )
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
