"""`analyze` and `evaluate` as whole commands, and the pipeline's memory over a long day."""

import os
import subprocess
import sys
import time
from contextlib import ExitStack
from pathlib import Path

from footage import FPS, room, signing_clips
from frames import on_one_core
from live import resident_mb

from emotion_module import Pipeline
from emotion_module.media.video_writer import VideoWriter

LONG_DAY_FRAMES = 100_000
# A child's peak counts its parent's memory at the fork, so the child reports its own.
MEASURED = (
    "import sys; from emotion_module.cli.main import main; status = main(sys.argv[1:]); "
    "print(open('/proc/self/status').read().split('VmHWM:')[1].split()[0]); sys.exit(status)"
)


def _command(title: str, *words: str | Path) -> None:
    start = time.monotonic()
    command = [sys.executable, "-c", MEASURED, *words]
    output = subprocess.check_output(command, text=True, preexec_fn=on_one_core)
    peak = int(output.split()[-1]) / 1024
    print(f"| {title} | {time.monotonic() - start:.1f} s | {peak:.0f} MB |", flush=True)


def commands(data: Path, folder: Path) -> None:
    frames = [frame for clip in signing_clips(data) for frame in clip][:600]
    print("| command | time | peak memory |")
    _command(
        "analyze, one image", "analyze", data / "london" / "001_03.jpg", "--output", os.devnull
    )
    for repeats in (1, 10):
        with ExitStack() as files:
            video = VideoWriter(folder / "clip.mp4", files)
            for frame in frames * repeats:
                video.write(frame, FPS)
            video.finish()
        for recognizer in ("cccnn", "facs"):
            title = f"analyze, {len(frames) * repeats} frames of 640x480, {recognizer}"
            _command(
                title,
                "analyze",
                folder / "clip.mp4",
                "--output",
                os.devnull,
                "--recognizer",
                recognizer,
            )
    _command("evaluate, FER+ PublicTest", "evaluate", data / "ferplus")
    _command("evaluate, 102 photographs", "evaluate", data / "london")


def memory(data: Path) -> None:
    """People come and go: each visit is followed by an absence long enough to be forgotten."""
    visits = [list(room(data, (320, 240), faces, True, 20)) for faces in (1, 0, 0, 2, 0, 0)]
    pipeline, last_id, readings = Pipeline(), 0, []
    for index in range(LONG_DAY_FRAMES):
        frame = visits[index // 50 % len(visits)][abs(index % 38 - 19)]
        last_id = max([last_id, *(face.id for face in pipeline.process(frame, index / FPS).faces)])
        if (index + 1) % (LONG_DAY_FRAMES // 10) == 0:
            readings.append(f"{resident_mb(os.getpid()):.1f}")
    print(
        f"MB at each tenth of {LONG_DAY_FRAMES} frames, with {last_id} visits: {' '.join(readings)}"
    )
