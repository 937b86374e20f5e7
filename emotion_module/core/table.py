"""A CSV file as people save it: any usual separator, any letter case, titles and empty rows."""

import csv
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from emotion_module.core.files import open_lines
from emotion_module.errors import UserError

SEPARATORS = ",;\t|"
HEADER_WITHIN = 1000  # lines
MAX_ROWS, MAX_BYTES = 500_000, 32 * 2**20  # of a table that is read whole
FORMULA_SIGNS = ("=", "+", "-", "@")


class OpenTable(NamedTuple):
    header: list[str]  # in lower case
    separator: str
    rows: Iterator[tuple[int, list[str]]]  # each with its line number, and as long as the header


class Table(NamedTuple):
    header: list[str]
    separator: str
    rows: list[tuple[int, dict[str, str]]]


@contextmanager
def open_table(path: Path, required: Sequence[str], growing: bool = False) -> Iterator[OpenTable]:
    """The header is the first row that names every required column.

    A `growing` file was written as things happened, so half a last row is left out.
    """
    with open_lines(path) as lines:
        start, separator, cells = _find_header(path, lines, required)
    header = [cell.strip().lower() for cell in cells]
    if twice := next((c for c in header if c and header.count(c) > 1), None):
        raise UserError(f"{path} has two '{twice}' columns")

    def rows() -> Iterator[tuple[int, list[str]]]:
        width, short = len(header), None
        for row in reader:
            if row == cells or not any(map(str.strip, row)):
                continue
            if short:
                yield short
            short, line = None, start + reader.line_num
            if len(row) == width:
                yield line, row
            elif len(row) < width:
                short = line, row + [""] * (width - len(row))
            elif any(map(str.strip, row[width:])):
                raise UserError(
                    f"{path}, line {line}: more cells than columns; put quotes around names"
                )
            else:
                yield line, row[:width]
        if short and not growing:
            yield short

    with open_lines(path) as lines:
        reader = csv.reader(islice(lines, start, None), delimiter=separator, skipinitialspace=True)
        try:
            yield OpenTable(header, separator, rows())
        except csv.Error as error:
            raise UserError(f"{path}, line {start + reader.line_num}: {error}") from None


def read_table(path: Path, required: Sequence[str], growing: bool = False) -> Table:
    with open_lines(path) as lines:
        if path.stat().st_size > MAX_BYTES:
            raise UserError(f"{path} is larger than the limit of {MAX_BYTES >> 20} MB")
        if sum(1 for _ in islice(lines, MAX_ROWS + 2)) > MAX_ROWS + 1:
            raise UserError(f"{path} has more than the limit of {MAX_ROWS:,} rows")
    with open_table(path, required, growing) as (header, separator, rows):
        keyed = [(n, dict(zip(header, map(str.strip, row), strict=True))) for n, row in rows]
    return Table(header, separator, keyed)


def _find_header(
    path: Path, lines: Iterator[str], required: Sequence[str]
) -> tuple[int, str, list[str]]:
    for number, line in enumerate(islice(lines, HEADER_WITHIN), 1):
        for separator in SEPARATORS if required[0] in line.lower() else ():
            cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True))
            if set(required) <= {cell.strip().lower() for cell in cells}:
                return number, separator, cells
    raise UserError(f"{path} has no header row with the columns {', '.join(required)}")


def as_number(cell: str) -> float:
    """With a decimal point or a decimal comma. Raises ValueError."""
    try:
        return float(cell.replace(",", "."))
    except ValueError:
        raise UserError(f"{cell[:40]!r} is not a number") from None


def as_cell(text: str) -> str:
    """A spreadsheet would run a cell that starts like a formula."""
    return f"'{text}" if text.lstrip().startswith(FORMULA_SIGNS) else text


def as_text(cell: str) -> str:
    """Undoes `as_cell`."""
    return cell[1:] if as_cell(cell[1:]) == cell else cell
