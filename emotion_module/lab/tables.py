"""Adds a row to a CSV file so that an interruption loses nothing already written."""

import csv
import io
from collections.abc import Mapping, Sequence
from pathlib import Path

from emotion_module.core.files import replacing
from emotion_module.core.table import as_cell, read_table


def append_row(path: Path, columns: Sequence[str], row: Mapping[str, object]) -> None:
    """An existing file keeps its own bytes, separator and order of columns."""
    text, before = io.StringIO(), b""
    header, separator = list(columns), ","
    if path.exists():
        table, before = read_table(path, columns), path.read_bytes()
        header, separator = table.header, table.separator
        before += b"" if before.endswith(b"\n") else b"\n"
    writer = csv.DictWriter(
        text, header, delimiter=separator, lineterminator="\n", extrasaction="ignore"
    )
    if not before:
        writer.writeheader()
    writer.writerow({k: as_cell(v) if isinstance(v, str) else v for k, v in row.items()})
    with replacing(path) as partial:
        partial.write_bytes(before + text.getvalue().encode())
