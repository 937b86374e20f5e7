"""A labelled folder: files, and a `labels.csv` that names them."""

import difflib
from pathlib import Path

from emotion_module.core.names import Spellings
from emotion_module.core.table import read_table
from emotion_module.datasets.sample import Sample
from emotion_module.errors import UserError, unknown_name
from emotion_module.labels import parse_label

LABELS_FILE = "labels.csv"
COLUMNS = ("file", "label", "subject")


def read_folder(folder: Path, table: str = LABELS_FILE) -> list[Sample]:
    path = folder / table
    samples: dict[str, Sample] = {}
    header, _, rows = read_table(path, COLUMNS[:2])
    # Passing over a mistyped column would silently mix people between training and test.
    if "subject" not in header and (near := difflib.get_close_matches("subject", header, 1)):
        raise UserError(f"{path}: {unknown_name('column', near[0], COLUMNS)}")
    spelled = Spellings()
    for line, row in rows:
        try:
            name = row.get("file", "").replace("\\", "/")
            if not name:
                raise UserError("no file is named")
            label = parse_label(row.get("label", ""))
            sample = Sample(name, folder / name, label, spelled(row.get("subject", "")) or None)
            earlier = samples.setdefault(name, sample)
            if (earlier.label, earlier.subject) != (sample.label, sample.subject):
                raise UserError(f"{name} is listed again, with another label or subject")
        except UserError as error:
            raise UserError(f"{path}, line {line}: {error}") from None
    if not samples:
        raise UserError(f"{path} lists no files")
    return list(samples.values())
