"""A labelled folder: files, and a `labels.csv` that names them."""

import csv
import io
from pathlib import Path

from emotion_module.datasets.sample import Sample
from emotion_module.errors import UserError, unknown_name
from emotion_module.files import read_text
from emotion_module.labels import VALENCE_OF

LABELS_FILE = "labels.csv"
COLUMNS = ("file", "label", "subject")
SEPARATORS = ",;\t|"
ADJECTIVES = {
    "happy": "happiness",
    "surprised": "surprise",
    "sad": "sadness",
    "angry": "anger",
    "disgusted": "disgust",
    "afraid": "fear",
    "fearful": "fear",
    "contemptuous": "contempt",
}


def parse_label(text: str) -> str:
    label = text.strip().lower()
    label = ADJECTIVES.get(label, label)
    if label not in VALENCE_OF:
        raise unknown_name("label", text, VALENCE_OF)
    return label


def read_label_rows(path: Path) -> list[tuple[int, dict[str, str]]]:
    """Each filled row below the header, with its line number, keyed by lower-case column."""
    text = read_text(path)
    for separator in SEPARATORS:
        reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
        try:
            rows = [(reader.line_num, [cell.strip() for cell in row]) for row in reader]
        except csv.Error as error:
            raise UserError(f"{path}, line {reader.line_num}: {error}") from None
        for index, (_, cells) in enumerate(rows):
            header = [cell.lower() for cell in cells]
            if "file" in header and "label" in header:
                _check_header(path, header)
                return [
                    (line, dict(zip(header, row, strict=False)))
                    for line, row in rows[index + 1 :]
                    if any(row) and row != cells
                ]
    raise UserError(f"{path} has no header row with the columns 'file' and 'label'")


def _check_header(path: Path, header: list[str]) -> None:
    for column in COLUMNS:
        if header.count(column) > 1:
            raise UserError(f"{path} has two '{column}' columns")
    if "subject" not in header:
        # Passing over a mistyped column would silently mix people between training and test.
        for column in header:
            if "'subject'" in str(error := unknown_name("column", column, ["subject"])):
                raise UserError(f"{path}: {error}")


def read_folder(folder: Path, table: str = LABELS_FILE) -> list[Sample]:
    path = folder / table
    samples: dict[str, Sample] = {}
    for line, row in read_label_rows(path):
        try:
            name = row.get("file", "").replace("\\", "/")
            if not name:
                raise UserError("no file is named")
            label = parse_label(row.get("label", ""))
            sample = Sample(name, folder / name, label, row.get("subject") or None)
            earlier = samples.setdefault(name, sample)
            if (earlier.label, earlier.subject) != (sample.label, sample.subject):
                raise UserError(f"{name} is listed again, with another label or subject")
        except UserError as error:
            raise UserError(f"{path}, line {line}: {error}") from None
    if not samples:
        raise UserError(f"{path} lists no files")
    return list(samples.values())
