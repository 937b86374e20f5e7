"""The Extended Cohn-Kanade corpus, in a user's own copy."""

from pathlib import Path

from emotion_module.core.files import read_text
from emotion_module.datasets.sample import Sample
from emotion_module.errors import UserError
from emotion_module.media.sources import images_in
from emotion_module.vision.history import FRAMES

IMAGES, LABELS = "cohn-kanade-images", "Emotion"
CODES = ("neutral", "anger", "contempt", "disgust", "fear", "happiness", "sadness", "surprise")


def read_ckplus(folder: Path) -> list[Sample]:
    """A labelled sequence's first four frames are neutral, and its last four have its label."""
    samples = []
    for label_file in sorted((folder / LABELS).glob("*/*/[!.]*_emotion.txt")):
        sequence = label_file.parent.relative_to(folder / LABELS)
        frames = images_in(folder / IMAGES / sequence)
        if not frames:
            raise UserError(f"{folder / IMAGES / sequence} holds no images")
        subject = sequence.parts[0]
        samples += [
            Sample(f"{sequence} start", tuple(frames[:FRAMES]), "neutral", subject),
            Sample(f"{sequence} peak", tuple(frames[-FRAMES:]), _label(label_file), subject),
        ]
    if not samples:
        raise UserError(f"{folder / LABELS} holds no *_emotion.txt files")
    return samples


def _label(path: Path) -> str:
    text = read_text(path, max_bytes=2**20).strip()
    try:
        return CODES[range(len(CODES)).index(float(text))]  # type: ignore[arg-type]
    except ValueError:
        raise UserError(f"{path} must hold a number from 0 to 7, not {text[:20]!r}") from None
