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
from emotion_module.media.sources import open_source
from emotion_module.media.video_writer import VideoWriter

LONG_DAY_FRAMES = 100_000
# A child's peak counts its parent's memory at the fork, so the child reports its own.
MEASURED = (
    "import sys; from emotion_module.cli.main import main; status = main(sys.argv[1:]); "
    "print(open('/proc/self/status').read().split('VmHWM:')[1].split()[0]); sys.exit(status)"
)


def _command(title: str, *words: str | Path) -> float:
    start = time.monotonic()
    command = [sys.executable, "-c", MEASURED, *words]
    output = subprocess.check_output(command, text=True, preexec_fn=on_one_core)
    seconds, peak = time.monotonic() - start, int(output.split()[-1]) / 1024
    print(f"| {title} | {seconds:.1f} s | {peak:.0f} MB |", flush=True)
    return seconds


def _decoding_and_pipeline(sources: list[Path]) -> float:
    """Seconds, in this process, and so with no start-up."""
    pipeline, start = Pipeline(), time.monotonic()
    for source in map(open_source, sources):
        for frame, seconds in source.frames:
            pipeline.process_still(frame) if source.is_still else pipeline.process(frame, seconds)
    return time.monotonic() - start


def _analyze(title: str, sources: list[Path], folder: Path) -> None:
    bare = _decoding_and_pipeline(sources)
    for output in ("r.jsonl", "r.csv"):
        seconds = _command(
            f"analyze, {title}, to {output}", "analyze", *sources, "--output", folder / output
        )
        print(f"  {seconds / bare:.2f} times decoding plus the pipeline")


def commands(data: Path, folder: Path) -> None:
    frames = [frame for clip in signing_clips(data) for frame in clip][:600]
    print("| command | time | peak memory |")
    _command(
        "analyze, one image", "analyze", data / "london" / "001_03.jpg", "--output", os.devnull
    )
    with ExitStack() as files:
        video = VideoWriter(clip := folder / "clip.mp4", files)
        for frame in frames * 15:
            video.write(frame, FPS)
        video.finish()
    _analyze("five minutes of 640x480", [clip], folder)
    _command("the same with facs", "analyze", clip, "--output", os.devnull, "--recognizer", "facs")
    _analyze("1,000 photographs", sorted((data / "genki").rglob("*.jpg"))[:1000], folder)
    _command("evaluate, FER+ PublicTest", "evaluate", data / "ferplus")
    _command("evaluate, 102 photographs", "evaluate", data / "london")


def memory(data: Path) -> None:
    """People come and go: each visit is followed by an absence long enough to be forgotten."""
    visits = [list(room(data, (320, 240), faces, True, 20)) for faces in (1, 0, 0, 2, 0, 0)]
    pipeline, last_id, readings = Pipeline(memory=2), 0, []
    for index in range(LONG_DAY_FRAMES):
        frame = visits[index // 50 % len(visits)][abs(index % 38 - 19)]
        last_id = max([last_id, *(face.id for face in pipeline.process(frame, index / FPS).faces)])
        if (index + 1) % (LONG_DAY_FRAMES // 10) == 0:
            readings.append(f"{resident_mb(os.getpid()):.1f}")
    print(
        f"MB at each tenth of {LONG_DAY_FRAMES} frames, with {last_id} visits: {' '.join(readings)}"
    )
