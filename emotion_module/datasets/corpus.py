"""Opens a dataset, whichever of the known layouts it has."""

from pathlib import Path
from typing import NamedTuple

from emotion_module.datasets import ckplus, ferplus
from emotion_module.datasets.cam3d import read_cam3d
from emotion_module.datasets.folder import LABELS_FILE, read_folder
from emotion_module.datasets.sample import Sample
from emotion_module.errors import UserError

LABELLED_FOLDER = "labelled folder"


class Corpus(NamedTuple):
    kind: str
    samples: list[Sample]


def open_corpus(path: Path, split: str = "PublicTest") -> Corpus:
    """`path` is a folder, or a table of labels. `split` is for FER+."""
    if path.is_file():
        return Corpus(LABELLED_FOLDER, read_folder(path.parent, path.name))
    if not path.is_dir():
        raise UserError(f"{path} does not exist")
    if table := next((p for p in path.iterdir() if p.name.lower() == LABELS_FILE), None):
        return open_corpus(table)
    if (path / ferplus.VOTES_FILE).exists():
        if samples := ferplus.read_ferplus(path, split):
            return Corpus("FER+", samples)
        raise UserError(f"{path} has no {split} images")
    if (path / ckplus.IMAGES).exists():
        return Corpus("CK+", ckplus.read_ckplus(path))
    if inner := next(path.glob(f"*/{LABELS_FILE}"), None):
        raise UserError(f"{path} has no {LABELS_FILE}; did you mean {inner.parent}?")
    if samples := read_cam3d(path):
        return Corpus("CAM3D", samples)
    raise UserError(f"{path} has no {LABELS_FILE}, and is not laid out as FER+, CK+ or CAM3D")
