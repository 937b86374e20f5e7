"""Results as JSON lines or CSV."""

import csv
import json
from collections.abc import Callable
from pathlib import Path
from typing import Any, TextIO

from emotion_module.core.table import as_cell
from emotion_module.labels import ACTION_UNITS, EMOTIONS, VALENCES

Record = dict[str, Any]

RESULT_SUFFIXES = (".jsonl", ".csv", ".json")
FACE_COLUMNS = (
    *("id", "x", "y", "width", "height", "label"),
    *(f"valence_{valence}" for valence in VALENCES),
    *EMOTIONS,
)
# After `version`, so that a program that counts columns finds the others where they were.
LATER_COLUMNS = (
    *("emotion", "speaking", "smile", "head_yaw", "head_pitch", "head_roll"),
    *("facing", "readable"),
)
LATER_UNIT_COLUMNS = (*(f"intensity_{unit}" for unit in ACTION_UNITS), "blink")


def csv_columns(with_units: bool) -> tuple[str, ...]:
    return (
        *("source", "frame", "time", "attended", "expression"),
        *FACE_COLUMNS,
        *(ACTION_UNITS if with_units else ()),
        *("file", "version"),
        *LATER_COLUMNS,
        *(LATER_UNIT_COLUMNS if with_units else ()),
    )


def holds_results(path: Path) -> bool:
    """Whether a file looks like one of `analyze`'s own, from its first lines."""
    if path.suffix.lower() not in RESULT_SUFFIXES or not path.is_file():
        return False
    with path.open("rb") as file:
        start = file.read(4096).lower()
    return all(key in start for key in (b"source", b"frame", b"attended", b"expression"))


def json_lines(file: TextIO) -> Callable[[Record], object]:
    return lambda record: file.write(json.dumps(record) + "\n")


def csv_rows(file: TextIO, with_units: bool) -> Callable[[Record], object]:
    writer = csv.DictWriter(file, csv_columns(with_units), extrasaction="ignore")
    writer.writeheader()

    def write(record: Record) -> None:
        names = {key: as_cell(record.get(key, "")) for key in ("source", "file")}
        writer.writerows(rows_of(record | names, truth=("false", "true")))

    return write


def rows_of(record: Record, truth: tuple[object, object] = (0, 1)) -> list[Record]:
    """A row for each face, or one with no face's columns for a frame without any."""
    return [record | _flat(face, record, truth) for face in record["faces"]] or [record]


def _flat(face: Record, record: Record, truth: tuple[object, object]) -> Record:
    intensities = {f"intensity_{u}": v for u, v in face.get("unit_intensities", {}).items()}
    if intensities:
        intensities["blink"] = truth[{"event": "blink", "id": face["id"]} in record["events"]]
    return {
        **intensities,
        **{key: truth[value] if isinstance(value, bool) else value for key, value in face.items()},
        **dict(zip(("x", "y", "width", "height"), face["box"], strict=True)),
        **{f"{k}_{name}": v for k in ("valence", "head") for name, v in face.get(k, {}).items()},
        **face.get("emotions", {}),
        **face.get("action_units", {}),
    }
