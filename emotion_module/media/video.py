"""Video files and webcams."""

import itertools
import time
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path

import cv2
import numpy as np

from emotion_module.core.arrays import Image
from emotion_module.core.files import replacing
from emotion_module.errors import UserError

USUAL_FPS = 30.0
# These containers state a duration, which their sound may outlast, and no frame count.
ESTIMATED_LENGTH = {".mkv", ".webm", ".ts", ".mpg", ".flv", ".wmv"}
CODECS = {".mp4": "mp4v", ".mov": "mp4v", ".mkv": "mp4v", ".avi": "MJPG"}


class VideoFile:
    def __init__(self, path: Path) -> None:
        self._path = path
        # An absolute path cannot be taken for a URL or a pipeline.
        self._capture = cv2.VideoCapture(
            str(path.resolve()), cv2.CAP_FFMPEG, [cv2.CAP_PROP_N_THREADS, 1]
        )
        if not self._capture.isOpened():
            raise UserError(f"{path} is damaged, cut short, or not a video or an image")
        self._capture.set(cv2.CAP_PROP_ORIENTATION_AUTO, 1)
        fps = self._capture.get(cv2.CAP_PROP_FPS)
        self.fps = fps if 0 < fps < 1000 else USUAL_FPS
        self.count = max(int(self._capture.get(cv2.CAP_PROP_FRAME_COUNT)), 0) or None

    def frames(self) -> Iterator[tuple[Image, float]]:
        read, seconds, first = 0, -1 / self.fps, None
        try:
            while (frame := self._capture.read()[1]) is not None:
                stated = self._capture.get(cv2.CAP_PROP_POS_MSEC) / 1000
                first = stated if first is None else first
                stated -= first
                read, seconds = read + 1, stated if stated > seconds else seconds + 1 / self.fps
                yield cv2.cvtColor(frame, cv2.COLOR_BGR2RGB, frame), seconds
        finally:
            self._capture.release()
        slack = 0.5 * self.fps if self._path.suffix.lower() in ESTIMATED_LENGTH else 3
        if not read or max(read, seconds * self.fps + 1) < (self.count or 0) - slack:
            raise UserError(
                f"{self._path} is cut short: it ends after {read} of {self.count} frames"
            )


def webcam_frames(index: int) -> Iterator[tuple[Image, float]]:
    capture, start = cv2.VideoCapture(index), time.monotonic()
    try:
        for count in itertools.count():
            if (frame := capture.read()[1]) is None:
                raise UserError(f"webcam {index} {'stopped' if count else 'cannot be opened'}")
            yield cv2.cvtColor(frame, cv2.COLOR_BGR2RGB), time.monotonic() - start
    finally:
        capture.release()


def fit_inside(image: Image, width: int, height: int) -> Image:
    """Scaled to fit and centred on black."""
    if image.shape[:2] == (height, width):
        return image
    scale = min(width / image.shape[1], height / image.shape[0])
    size = max(int(image.shape[1] * scale), 1), max(int(image.shape[0] * scale), 1)
    canvas = np.zeros((height, width, 3), np.uint8)
    left, top = (width - size[0]) // 2, (height - size[1]) // 2
    canvas[top : top + size[1], left : left + size[0]] = cv2.resize(image, size)
    return canvas


class VideoWriter:
    """Takes its size and rate from the first frame. The file appears when `finish` succeeds."""

    def __init__(self, path: Path, files: ExitStack) -> None:
        if path.suffix.lower() not in CODECS:
            raise UserError(f"{path}: a video's name must end in {', '.join(CODECS)}")
        self._path, self._partial = path, files.enter_context(replacing(path))
        self._partial.touch()  # fails now, not after the work, in a folder that cannot be written
        self._writer: cv2.VideoWriter | None = None
        self._count = 0

    def write(self, frame_rgb: Image, fps: float) -> None:
        if self._writer is None:
            # The codecs need even sides.
            self._size = (frame_rgb.shape[1] + 1) // 2 * 2, (frame_rgb.shape[0] + 1) // 2 * 2
            codec = cv2.VideoWriter.fourcc(*CODECS[self._path.suffix.lower()])
            self._writer = cv2.VideoWriter(
                str(self._partial), cv2.CAP_FFMPEG, codec, fps, self._size
            )
        self._writer.write(cv2.cvtColor(fit_inside(frame_rgb, *self._size), cv2.COLOR_RGB2BGR))
        self._count += 1

    def finish(self) -> None:
        if self._writer:
            self._writer.release()
        # OpenCV reports no failed write, so the proof is to read the packets back.
        capture = cv2.VideoCapture(str(self._partial), cv2.CAP_FFMPEG, [cv2.CAP_PROP_FORMAT, -1])
        if not self._count or sum(1 for _ in iter(capture.grab, False)) < self._count:
            cause = "is the disk full?" if self._count else "there were no frames"
            raise UserError(f"cannot write {self._path}: {cause}")
