"""Frames, as a video file."""

from contextlib import ExitStack, suppress
from fractions import Fraction
from pathlib import Path

import av
import cv2
import numpy as np
from av.video.reformatter import VideoReformatter

from emotion_module.core.arrays import Image
from emotion_module.core.files import replacing
from emotion_module.errors import UserError

MPEG4, MOTION_JPEG = ("mpeg4", "yuv420p"), ("mjpeg", "yuvj420p")
CODECS = {".mp4": MPEG4, ".mov": MPEG4, ".mkv": MPEG4, ".avi": MOTION_JPEG}
QUALITY = {"qmin": "2", "qmax": "3"}  # of 31; faces in a recording are learned from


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
        self._path, partial = path, files.enter_context(replacing(path))
        partial.touch()  # fails now, not after the work, in a folder that cannot be written
        self._file = av.open(f"file:{partial.absolute()}", "w")
        files.callback(self._abandon)
        self._stream: av.VideoStream | None = None
        self._converter = VideoReformatter()

    def write(self, frame_rgb: Image, fps: float) -> None:
        stream = self._stream = self._stream or self._add_stream(frame_rgb.shape, fps)
        pixels = np.ascontiguousarray(fit_inside(frame_rgb, stream.width, stream.height))
        frame = av.VideoFrame.from_ndarray(pixels, "rgb24")
        self._encode(stream, self._converter.reformat(frame, format=stream.pix_fmt))

    def finish(self) -> None:
        if self._stream is None:
            raise UserError(f"cannot write {self._path}: there were no frames")
        self._encode(self._stream, None)

    def _add_stream(self, shape: tuple[int, ...], fps: float) -> av.VideoStream:
        codec, pixel_format = CODECS[self._path.suffix.lower()]
        rate = Fraction(fps).limit_denominator(max(min(int(60_000 / fps), 1001), 1))
        stream = self._file.add_stream(codec, rate, options=QUALITY)
        assert isinstance(stream, av.VideoStream)
        # The codecs need even sides.
        stream.height, stream.width = ((side + 1) // 2 * 2 for side in shape[:2])
        stream.pix_fmt, stream.codec_context.thread_count = pixel_format, 1
        return stream

    def _encode(self, stream: av.VideoStream, frame: av.VideoFrame | None) -> None:
        """None ends the file."""
        try:
            self._file.mux(stream.encode(frame))
            if frame is None:
                self._file.close()
        except av.FFmpegError as error:
            raise OSError(error.errno, error.strerror, str(self._path)) from None

    def _abandon(self) -> None:
        with suppress(av.FFmpegError):
            self._file.close()
