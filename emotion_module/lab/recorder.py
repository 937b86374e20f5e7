"""Prompts a person through expressions, and adds their clips to a labelled folder."""

import itertools
import math
import re
import sys
import unicodedata
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path

from emotion_module.core.arrays import Image
from emotion_module.core.table import read_table
from emotion_module.datasets.folder import COLUMNS, LABELS_FILE
from emotion_module.display.overlay import as_canvas
from emotion_module.display.preview import draw_preview
from emotion_module.display.window import Window
from emotion_module.errors import UserError
from emotion_module.lab.tables import append_row
from emotion_module.media.video_writer import VideoWriter
from emotion_module.pipeline import Pipeline

CLIP_FPS = 30.0
MIN_SHARE_WITH_FACE = 0.5
ATTEMPTS = 3
LONGEST_GAP = 0.6  # seconds between two frames of a clip

Frames = Iterator[tuple[Image, float]]


def check_subject(subject: str) -> str:
    subject = unicodedata.normalize("NFC", subject)
    if not re.fullmatch(r"\w[\w .-]{0,62}\w|\w", subject):
        raise UserError(
            f"the subject {subject[:70]!r} may have up to 64 letters, digits, spaces or dashes"
        )
    return subject


def prompt(text: str) -> None:
    print(text, file=sys.stderr, flush=True)


@dataclass(frozen=True)
class Recorder:
    folder: Path
    subject: str
    pause: float  # seconds between a prompt and its clip
    seconds: float
    window: Window | None = None

    def record(self, frames: Frames, labels: Sequence[str]) -> None:
        if (self.folder / LABELS_FILE).exists():
            read_table(self.folder / LABELS_FILE, COLUMNS)  # fails before anyone has posed
        pipeline = Pipeline()
        frames = itertools.chain(list(itertools.islice(frames, 1)), frames)  # and so does a camera
        for number, label in enumerate(labels, 1):
            for _ in range(ATTEMPTS):
                prompt(f"[{number}/{len(labels)}] In {self.pause:g} s, show: {label.upper()}")
                for frame, time in _for_seconds(frames, self.pause):
                    wait = math.ceil(self.pause - time)
                    self._preview(
                        frame, f"{number}/{len(labels)}  {label.upper()} in {wait}", False
                    )
                prompt("    recording...")
                try:
                    prompt(f"    saved {self._record_clip(frames, label, pipeline)}")
                    break
                except _SpoiltError as error:
                    prompt(f"    {(cause := error)}, so that clip is not kept")
            else:
                raise UserError(
                    f"{cause} in the last of {ATTEMPTS} tries; see 'emotion-module doctor'"
                )

    def _preview(self, frame: Image, text: str, is_recording: bool) -> None:
        if self.window:
            self.window.show(draw_preview(frame, text, is_recording))
            if not self.window.is_open:
                raise KeyboardInterrupt

    def _record_clip(self, frames: Frames, label: str, pipeline: Pipeline) -> Path:
        names = (Path(self.subject, f"{label}-{take:02d}.avi") for take in itertools.count(1))
        name = next(name for name in names if not (self.folder / name).exists())
        with_face: list[bool] = []
        pipeline.reset()
        with ExitStack() as files:
            video, written = VideoWriter(self.folder / name, files), 0
            for frame, time in _for_seconds(frames, self.seconds, LONGEST_GAP):
                with_face.append(bool(pipeline.process(frame, time).faces))
                self._preview(frame, label.upper() if with_face[-1] else "No face in view", True)
                rgb = as_canvas(frame)
                # A video has one rate, so frames are repeated or left out to keep their times.
                while written <= time * CLIP_FPS + 0.5:
                    video.write(rgb, CLIP_FPS)
                    written += 1
            video.finish()
            if sum(with_face) < MIN_SHARE_WITH_FACE * len(with_face):
                raise _SpoiltError("no face was in view")
        row = {"file": name.as_posix(), "label": label, "subject": self.subject}
        append_row(self.folder / LABELS_FILE, COLUMNS, row)
        return self.folder / name


class _SpoiltError(Exception):
    """Leaves the block that would keep the clip."""


def _for_seconds(frames: Frames, seconds: float, longest_gap: float = math.inf) -> Frames:
    """The next frames, timed from the first of them."""
    start = last = None
    while seconds > 0:
        frame, time = next(frames, (None, 0.0))
        if frame is None:
            raise UserError("the source ended; any finished clips are saved")
        if last is not None and time - last > longest_gap:
            raise _SpoiltError(f"the camera stalled for {time - last:.1f} s")
        start, last = time if start is None else start, time
        if time - start >= seconds:
            return
        yield frame, time - start
