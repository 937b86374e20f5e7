"""The still face crops that networks are pretrained on."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np

from emotion_module.core.arrays import Array, Image
from emotion_module.datasets.corpus import open_corpus
from emotion_module.datasets.folder import LABELS_FILE
from emotion_module.datasets.held_out import is_held_out, is_held_out_picture, pictures_in
from emotion_module.datasets.sample import Sample
from emotion_module.labels import EMOTIONS
from emotion_module.media.images import read_image
from emotion_module.vision.crops import to_grey

# Mirrored and direct answers further apart than this, in face sizes, mean a wrong fit.
MAX_TEACHER_DOUBT = 0.03
TEACHER_FILE = "mediapipe/face_landmark.tflite"


@dataclass(frozen=True, eq=False)
class Still:
    grey: Image
    target: Array  # a probability for each emotion
    subject: str | None
    held_out: bool
    name: str


def load_stills(folder: Path) -> list[Still]:
    """FER+'s Training split, a labelled folder of crops, or a folder of crops with no labels.

    Whole people are held out. With no labels, each picture is a person, and its target all zeros.
    """
    if is_unlabelled(folder):
        no_label = np.zeros(len(EMOTIONS), np.float32)
        images = ((path, to_grey(read_image(path))) for path in pictures_in(folder))
        return [
            Still(
                grey,
                no_label,
                f"{folder.name}/{path.name}",
                is_held_out_picture(path, grey),
                path.name,
            )
            for path, grey in images
        ]
    return [_still(sample) for sample in open_corpus(folder, "Training").samples]


def is_unlabelled(folder: Path) -> bool:
    return folder.is_dir() and not (folder / LABELS_FILE).exists() and bool(pictures_in(folder))


def _still(sample: Sample) -> Still:
    grey = to_grey(next(sample.open().frames)[0])
    one_vote = np.array([float(sample.label == emotion) for emotion in EMOTIONS])
    target = one_vote if sample.votes is None else sample.votes
    held_out = is_held_out(sample.subject or sample.name)
    return Still(grey, target.astype(np.float32), sample.subject, held_out, sample.name)
