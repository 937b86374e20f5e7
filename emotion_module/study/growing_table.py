"""A CSV file that is only ever added to, and that waits for a full disk to be emptied."""

import csv
import io
import os
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

MAX_UNWRITTEN = 64 * 2**20  # bytes; about three hours of one face


class GrowingTable:
    def __init__(self, path: Path, columns: Sequence[str]) -> None:
        self._file = path.open("xb", buffering=0)
        self._columns = columns
        self._unwritten = bytearray()
        self.lost_rows = 0
        self.add([dict(zip(columns, columns, strict=True))])

    def add(self, rows: Iterable[Mapping[str, object]]) -> None:
        cells = [list(map(row.get, self._columns)) for row in rows]
        if len(self._unwritten) > MAX_UNWRITTEN:
            self.lost_rows += len(cells)
            return
        text = io.StringIO()
        csv.writer(text, lineterminator="\n").writerows(cells)
        self._unwritten += text.getvalue().encode(errors="replace")

    def flush(self, to_disk: bool = False) -> None:
        """After an OSError it may be called again, and goes on from the very byte."""
        while self._unwritten:
            del self._unwritten[: self._file.write(self._unwritten)]
        if to_disk:
            os.fsync(self._file.fileno())

    def close(self) -> None:
        self._file.close()
