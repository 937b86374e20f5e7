"""The frames that every program is timed on."""

import math
from collections.abc import Iterator
from pathlib import Path

import cv2
from camera import Placement, SimulatedCamera

from emotion_module.core.arrays import Image
from emotion_module.media.images import read_image
from emotion_module.media.sources import open_source

FPS = 30


def signing_clips(data: Path) -> list[list[Image]]:
    """Real 640x480 footage of one person about 2 m away."""
    paths = sorted((data / "room").glob("signing-*"))
    return [[frame for frame, _ in open_source(path).frames] for path in paths]


def room(
    data: Path, size: tuple[int, int], faces: int, panning: bool, count: int
) -> Iterator[Image]:
    """People swaying in a furnished room, seen by a camera that is still or pans."""
    width, height = size
    camera = SimulatedCamera(width, height)
    scene, _ = next(open_source(data / "room" / "classroom.mp4").frames)
    wall = cv2.resize(scene[:110], (width * 5 // 4, height))  # the part above its people
    pictures = [
        read_image(path)[:, 70:380] for path in sorted((data / "london").glob("*_03.jpg"))[:faces]
    ]
    rows = 1 if faces < 4 else 2
    columns = math.ceil(faces / rows)
    for index in range(count):
        time = index / FPS
        pan = round(0.05 * width * math.sin(2 * time)) * panning
        camera.background = wall[:, width // 8 + pan :][:, :width]
        yield camera.shoot(
            Placement(
                picture,
                width * (0.05 + 0.9 * (n % columns + 0.5) / columns + 0.01 * math.sin(time + n))
                - pan,
                height * (n // columns + 0.5) / rows,
                height * (0.6 if faces == 1 else 0.36),
                3 * math.sin(time + 2 * n),
            )
            for n, picture in enumerate(pictures)
        )
