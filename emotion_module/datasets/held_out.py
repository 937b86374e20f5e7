"""Which pictures no model learns from. Training and the benchmarks share this split."""

import re
import zlib
from pathlib import Path

import cv2

from emotion_module.core.arrays import Image
from emotion_module.media.images import IMAGE_SUFFIXES
from emotion_module.vision.crops import to_grey

HELD_OUT_PERCENT = 20
# A name such as p04_left.png or 17_kitchen.jpg starts with its person or house. Such groups are
# few, so more of them are held out.
GROUP, HELD_OUT_GROUPS_PERCENT = re.compile(r"([^_]+)_"), 35


def is_held_out(name: str, percent: int = 3) -> bool:
    return zlib.crc32(name.encode()) % 100 < percent


def is_held_out_picture(path: Path, image: Image) -> bool:
    """By its group or else its looks, so that copies of a picture fall on one side."""
    if group := GROUP.match(path.name):
        return is_held_out(group[1], HELD_OUT_GROUPS_PERCENT)
    cells = cv2.resize(to_grey(image), (4, 4), interpolation=cv2.INTER_AREA)
    return is_held_out(str((cells > cells.mean()).tolist()), HELD_OUT_PERCENT)


def pictures_in(folder: Path) -> list[Path]:
    return sorted(path for path in folder.iterdir() if path.suffix.lower() in IMAGE_SUFFIXES)
