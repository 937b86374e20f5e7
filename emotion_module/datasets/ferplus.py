"""FER+, in its official two-file layout."""

import csv
import gzip
from pathlib import Path

import numpy as np

from emotion_module.core.files import read_text
from emotion_module.datasets.sample import Sample
from emotion_module.errors import UserError, unknown_name
from emotion_module.labels import EMOTIONS

VOTES_FILE = "fer2013new.csv"
SPLITS = ("Training", "PublicTest", "PrivateTest")
SIDE = 48


def read_ferplus(folder: Path, split: str) -> list[Sample]:
    """One split. A test split comes without the images that copy a Training image."""
    if split not in SPLITS:
        raise unknown_name("FER+ split", split, SPLITS)
    try:
        rows = list(zip(_rows(folder / VOTES_FILE), _pixel_rows(folder), strict=True))
        trained_on = {pixels for votes, pixels in rows if votes["Usage"] == "Training"}
        return [
            sample
            for votes, pixels in rows
            if votes["Usage"] == split and (split == "Training" or pixels not in trained_on)
            if (sample := _sample(votes, pixels))
        ]
    except (KeyError, ValueError, EOFError, OSError) as error:
        raise UserError(f"{folder} is not in FER+'s two-file layout: {error}") from None


def _rows(path: Path) -> list[dict[str, str]]:
    return list(csv.DictReader(read_text(path, max_bytes=16 * 2**20).splitlines()))


def _pixel_rows(folder: Path) -> list[str]:
    plain = folder / "fer2013.csv"
    with plain.open() if plain.exists() else gzip.open(f"{plain}.gz", "rt") as lines:
        return [row["pixels"] for row in csv.DictReader(lines)]


def _sample(row: dict[str, str], pixels: str) -> Sample | None:
    votes = np.array([float(row[emotion]) for emotion in EMOTIONS])
    if not row["Image name"] or not votes.any():
        return None
    image = np.fromstring(pixels, np.uint8, sep=" ").reshape(SIDE, SIDE)
    label, shares = EMOTIONS[votes.argmax()], votes / votes.sum()
    majority = majority_label([*votes, float(row["unknown"]), float(row["NF"])])
    return Sample(row["Image name"], image, label, votes=shares, majority=majority)


def majority_label(votes: list[float]) -> str | None:
    """Barsoum et al. (2016): single votes are dropped, and one emotion needs most of the rest.

    `votes` are for each emotion, then for unknown and for not-a-face.
    """
    kept = [count if count > 1 else 0 for count in votes]
    winners = (e for e, count in zip(EMOTIONS, kept, strict=False) if count > sum(kept) / 2)
    return next(winners, None)
