"""Times `report` on sessions that are made of real faces' results.

usage: study.py DATA FOLDER [SESSIONS...]
The sessions and their reports are left in FOLDER, to be looked at.
"""

import itertools
import os
import random
import subprocess
import sys
import time
from dataclasses import replace
from pathlib import Path

from emotion_module import Pipeline
from emotion_module.media.sample_clip import sample_clip
from emotion_module.media.sources import open_source
from emotion_module.results import Result
from emotion_module.study.session_log import SessionLog, When

FPS, SECONDS = 30, 300


def real_stretches(data: Path) -> list[list[Result]]:
    clips = [sample_clip(), *sorted((data / "calm-talk").glob("address-0[12]*.mp4"))]
    clips += sorted((data / "javanese").glob("*-01-0[23]_01.mp4"))
    pipeline, stretches = Pipeline(), [[Result([], None, "neu")] * 2 * FPS]
    for clip in clips:
        pipeline.reset()
        stretches.append([pipeline.process(*timed) for timed in open_source(clip).frames])
    return stretches


def write_session(folder: Path, number: int, stretches: list[list[Result]], seconds: int) -> None:
    rng, is_live = random.Random(number), number % 2 == 0
    about = {"settings": {"response": "live" if is_live else "still"}}
    log = SessionLog(folder, f"P{number:02d}", "mirror" if is_live else "control", about)
    log.begin(0)
    start, shown = When(0, time.time(), None), "neu"
    log.add_event(start, {"event": "session", "state": "started", "expression": shown})
    log.add_event(start, {"event": "face", "state": "connected"})
    results = itertools.chain.from_iterable(rng.choices(stretches, k=seconds))
    for index, result in enumerate(itertools.islice(results, seconds * FPS)):
        when = When(index / FPS, start.wall_time + index / FPS, (index, index / FPS))
        if is_live and result.expression != shown:
            shown = result.expression
            log.add_event(when, {"event": "expression", "expression": shown})
        if index % (seconds * FPS // 4) == FPS:
            log.add_event(
                when, {"event": "mark", "text": f"question {4 * index // seconds // FPS}"}
            )
        log.add_frame(when, replace(result, expression=shown), result.attended)
    log.add_event(
        When(seconds, start.wall_time + seconds, None), {"event": "session", "state": "stopped"}
    )
    log.end()


def time_report(folder: Path) -> str:
    start, output = time.monotonic(), f"{folder}-report"
    command = [sys.executable, "-m", "emotion_module", "report", folder, "--output", output]
    _, status, usage = os.wait4(subprocess.Popen(command, stdout=subprocess.DEVNULL).pid, 0)
    assert status == 0
    return f"{time.monotonic() - start:.1f} s | {usage.ru_maxrss / 1024:.0f} MB"


def main(data: Path, folder: Path, counts: list[int]) -> None:
    stretches = real_stretches(data)
    for count, seconds in [(1, 10), *((count, SECONDS) for count in counts)]:
        sessions = folder / f"{count}x{seconds}"
        for number in range(0 if sessions.exists() else count):
            write_session(sessions, number, stretches, seconds)
        print(f"| report, {count} of {seconds} s | {time_report(sessions)} |", flush=True)


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]), list(map(int, sys.argv[3:])) or [30, 300])
