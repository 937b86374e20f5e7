"""A CSV file as people save it: any usual separator, any letter case, titles and empty rows."""

import csv
import io
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from emotion_module.core.files import read_text
from emotion_module.errors import UserError

SEPARATORS = ",;\t|"


class Table(NamedTuple):
    header: list[str]  # in lower case
    separator: str
    rows: list[tuple[int, dict[str, str]]]  # each with its line number


def read_table(path: Path, required: Sequence[str]) -> Table:
    """The header is the first row that names every required column."""
    text = read_text(path)
    for separator in SEPARATORS:
        reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
        try:
            rows = [(reader.line_num, [cell.strip() for cell in row]) for row in reader]
        except csv.Error as error:
            raise UserError(f"{path}, line {reader.line_num}: {error}") from None
        for index, (_, cells) in enumerate(rows):
            header = [cell.lower() for cell in cells]
            if set(required) <= set(header):
                if twice := next((c for c in header if c and header.count(c) > 1), None):
                    raise UserError(f"{path} has two '{twice}' columns")
                filled = [
                    (line, row) for line, row in rows[index + 1 :] if any(row) and row != cells
                ]
                return Table(
                    header,
                    separator,
                    [(line, _keyed(path, line, header, row)) for line, row in filled],
                )
    raise UserError(f"{path} has no header row with the columns {', '.join(required)}")


def _keyed(path: Path, line: int, header: list[str], row: list[str]) -> dict[str, str]:
    if any(row[len(header) :]):
        raise UserError(f"{path}, line {line}: more cells than columns; put quotes around names")
    return dict.fromkeys(header, "") | dict(zip(header, row, strict=False))
