"""Results as JSON lines or CSV."""

import csv
import json
from collections.abc import Callable
from typing import Any, TextIO

from emotion_module.labels import ACTION_UNITS, EMOTIONS, VALENCES

Record = dict[str, Any]

CSV_COLUMNS = (
    *("source", "frame", "time", "attended", "expression"),
    *("id", "x", "y", "width", "height", "label"),
    *(f"valence_{valence}" for valence in VALENCES),
    *EMOTIONS,
)
# After `version`, so that a program that counts columns finds the others where they were.
LATER_COLUMNS = (
    "emotion",
    "speaking",
    "smile",
    "head_yaw",
    "head_pitch",
    "head_roll",
    "facing",
    "readable",
)


def as_spreadsheet_text(text: str) -> str:
    """A spreadsheet would run a cell that starts like a formula."""
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text


def json_lines(file: TextIO) -> Callable[[Record], object]:
    return lambda record: file.write(json.dumps(record) + "\n")


def csv_rows(file: TextIO, with_units: bool) -> Callable[[Record], object]:
    """A row for each face, or one with no face's columns for a frame without any."""
    columns = (
        *CSV_COLUMNS,
        *(ACTION_UNITS if with_units else ()),
        "file",
        "version",
        *LATER_COLUMNS,
    )
    writer = csv.DictWriter(file, columns, extrasaction="ignore")
    writer.writeheader()

    def write(record: Record) -> None:
        shared = record | {k: as_spreadsheet_text(record.get(k, "")) for k in ("source", "file")}
        writer.writerows([{**shared, **_flat(face)} for face in record["faces"]] or [shared])

    return write


def _flat(face: Record) -> Record:
    return {
        **{k: str(v).lower() if isinstance(v, bool) else v for k, v in face.items()},
        **dict(zip(("x", "y", "width", "height"), face["box"], strict=True)),
        **{f"{key}_{name}": v for key in ("valence", "head") for name, v in face[key].items()},
        **face.get("emotions", {}),
        **face.get("action_units", {}),
    }
