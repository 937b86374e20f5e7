"""Video files and webcams, as frames."""

import itertools
import struct
import time
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import SupportsBytes, cast

import av
import cv2
import numpy as np
from av.video.reformatter import VideoReformatter

from emotion_module.core.arrays import MAX_FRAME_SIDE, Image
from emotion_module.errors import UserError
from emotion_module.media.images import too_large

USUAL_FPS = 30.0
# Given apart: with its `options` for both, PyAV crashes on files that announce streams late.
FILE_OPTIONS = {"protocol_whitelist": "file"}  # a playlist must not reach the network
DECODER_OPTIONS = {"max_pixels": str((MAX_FRAME_SIDE + 64) ** 2)}  # sizes can change in a file
# These state their length in their header. That of any other is a guess from the file as it is.
STATED_LENGTH = ("mov", "matroska", "avi", "flv", "asf")
SLACK_FRAMES = 3
TRANSPORT_PACKETS = (188, 192, 204)  # bytes


class VideoFile:
    def __init__(self, path: Path) -> None:
        self._path = path
        try:
            self._file = av.open(
                f"file:{path.absolute()}", container_options=FILE_OPTIONS, metadata_errors="ignore"
            )
        except av.FFmpegError as error:
            if isinstance(error, PermissionError):
                raise UserError(f"cannot read {path}: {error.strerror}") from None
            raise self._damaged() from None
        stream = self._file.streams.best("video")
        is_cover = stream is not None and av.stream.Disposition.attached_pic in stream.disposition
        if not isinstance(stream, av.VideoStream) or stream.codec_context is None or is_cover:
            raise UserError(f"{path} holds no pictures")
        self._stream, sides = stream, (stream.width, stream.height)
        if max(sides) > MAX_FRAME_SIDE:
            raise too_large(path)
        stream.codec_context.options, stream.codec_context.thread_count = dict(DECODER_OPTIONS), 1
        rates = (stream.guessed_rate, stream.average_rate)
        self.fps = next((float(rate) for rate in rates if rate and 0 < rate < 1000), USUAL_FPS)
        self._stated = (self._file.duration or 0) / av.time_base
        if self._file.format.name == "avi":  # whose duration FFmpeg shortens to fit the file
            self._stated = max(self._stated, stream.frames * float(stream.time_base or 0))
        own = stream.duration and stream.time_base and float(stream.duration * stream.time_base)
        self.count = round((own or self._stated) * self.fps) or None  # for showing progress

    def frames(self) -> Iterator[tuple[Image, float]]:
        """Upright, with square pixels, and timed from the first."""
        converter, first, seconds = VideoReformatter(), None, -1 / self.fps
        aspect = self._stream.sample_aspect_ratio or 1
        matrix: tuple[int, ...] = ()
        with self._file:
            for frame in _deinterlaced(self._decoded()):
                first = frame.time if first is None else first
                stated = 0.0 if first is None or frame.time is None else frame.time - first
                seconds = stated if stated > seconds else seconds + 1 / self.fps
                width = min(max(round(frame.width * aspect), 1), MAX_FRAME_SIDE)
                pixels = converter.reformat(frame, width, frame.height, "rgb24").to_ndarray()
                matrix = matrix or _display_matrix(frame)
                yield _as_displayed(pixels, *matrix), seconds

    def _decoded(self) -> Iterator[av.VideoFrame]:
        """Sound counts towards the stated length, so every stream's packets are looked at."""
        count, reached, is_broken = 0, 0.0, False
        try:
            for packet in self._file.demux():
                if (start := packet.dts if packet.pts is None else packet.pts) is not None:
                    reached = max(
                        reached, float((start + (packet.duration or 0)) * packet.time_base)
                    )
                if packet.stream.index == self._stream.index:
                    try:
                        frames = self._stream.decode(packet)
                    except av.InvalidDataError:  # one bad frame, as players pass over
                        frames = None
                    is_broken = (frames is None or packet.is_corrupt) if packet.size else is_broken
                    count += len(frames or ())
                    yield from frames or ()
        except av.FFmpegError:
            is_broken = True
        if not count:
            raise self._damaged()
        missing = self._stated - reached if self._file.format.name.startswith(STATED_LENGTH) else 0
        if self._file.format.name == "mpegts":  # it states no length, but has packets of one size
            is_broken |= all(self._file.size % size for size in TRANSPORT_PACKETS)
        if is_broken or missing > max(SLACK_FRAMES / self.fps, 0.25):
            raise UserError(f"{self._path} is cut short: it breaks off after {count} frames")

    def _damaged(self) -> UserError:
        return UserError(f"{self._path} is damaged, cut short, or not a video or an image")


def _display_matrix(frame: av.VideoFrame) -> tuple[int, ...]:
    """a, b, c and d: the pixel (x, y) is shown at (ax + cy, bx + dy)."""
    stored = frame.side_data.get("DISPLAYMATRIX")
    return (
        struct.unpack_from("2i4x2i", bytes(cast(SupportsBytes, stored))) if stored else (1, 0, 0, 1)
    )


def _as_displayed(pixels: Image, a: int, b: int, c: int, d: int) -> Image:
    if abs(b) > abs(a):
        pixels, a, d = cv2.transpose(pixels), c, b
    if a < 0 or d < 0:
        pixels = cv2.flip(pixels, -1 if a < 0 and d < 0 else int(a < 0))
    return np.ascontiguousarray(pixels)


def _deinterlaced(frames: Iterable[av.VideoFrame]) -> Iterator[av.VideoFrame]:
    """A frame's two fields are of different moments, so a moving face has combed edges."""
    frames = iter(frames)
    for first in frames:
        if not first.interlaced_frame:
            yield first
            continue
        graph = av.filter.Graph()
        source = graph.add_buffer(
            None, first.width, first.height, first.format, time_base=first.time_base
        )
        graph.link_nodes(source, graph.add("yadif"), graph.add("buffersink")).configure()
        for frame in itertools.chain([first], frames, [None]):
            graph.vpush(frame)
            yield from _ready(graph)


def _ready(graph: av.filter.Graph) -> Iterator[av.VideoFrame]:
    try:
        while True:
            yield graph.vpull()
    except (av.BlockingIOError, av.EOFError):
        return


def webcam_frames(index: int) -> Iterator[tuple[Image, float]]:
    capture, start = cv2.VideoCapture(index), time.monotonic()
    try:
        for count in itertools.count():
            if (frame := capture.read()[1]) is None:
                raise UserError(f"webcam {index} {'stopped' if count else 'cannot be opened'}")
            yield cv2.cvtColor(frame, cv2.COLOR_BGR2RGB), time.monotonic() - start
    finally:
        capture.release()
