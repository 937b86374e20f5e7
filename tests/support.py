"""Helpers that need neither YARP nor the corpora."""

import csv
import json
import os
import subprocess
import sys
import time
from pathlib import Path

import pytest

from emotion_module.sim.harness import Harness

ROOT = Path(__file__).resolve().parent.parent
DATA = Path(os.getenv("EMOTION_MODULE_DATA") or ROOT.parent / "shared" / "data")
DEADLINE = 30.0
TRIES = int(os.getenv("EMOTION_MODULE_TRIES") or 4)  # of each race
# In London's set: their lips part by over 7% of the eye-corner distance, by MediaPipe's mesh.
BROAD_SMILERS = (4, 6, 9, 10, 11, 13, 14, 15, 20, 21, 29, 30, 32, 35, 37, 38, 41, 42, 43, 46, 47)


def missing(kind, reason):
    """Skips, unless EMOTION_MODULE_REQUIRE lists this kind of prerequisite."""
    if kind in os.getenv("EMOTION_MODULE_REQUIRE", "").split(","):
        pytest.fail(reason)
    pytest.skip(reason)


def eventually(condition, wait=time.sleep, deadline=DEADLINE):
    """Returns the first true value. The deadline is generous: it shows only that nothing hangs."""
    end = time.monotonic() + deadline
    while not (value := condition()):
        assert time.monotonic() < end, "the condition never came true"
        wait(0.03)
    return value


def stage_for(request, settings):
    """For a fixture whose parameter is "simulated" or "yarp"."""
    if request.param == "simulated":
        return Harness(settings)
    private = request.getfixturevalue("private_yarp")
    from emotion_module.sim.yarp_stage import YarpStage

    return YarpStage(settings, private)


def run_released(release, *words):
    subprocess.run([sys.executable, *map(str, words)], cwd=release, check=True, capture_output=True)


def records(text):
    return [json.loads(line) for line in text.splitlines()]


def changes(values):
    return [value for index, value in enumerate(values) if not index or value != values[index - 1]]


def write_image(path, image_rgb):
    import cv2

    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(cv2.imencode(path.suffix, cv2.cvtColor(image_rgb, cv2.COLOR_RGB2BGR))[1])


def write_video(path, frames_rgb, fps=30):
    from contextlib import ExitStack

    from emotion_module.media.video_writer import VideoWriter

    with ExitStack() as files:
        video = VideoWriter(path, files)
        for frame in frames_rgb:
            video.write(frame, fps)
        video.finish()
    return path


def film(pipeline, scene, seconds, fps=30, start=0.0):
    """The results for `scene(time)`, a frame."""
    times = (start + index / fps for index in range(round(seconds * fps)))
    return [pipeline.process(scene(time), time) for time in times]


def table(path):
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))
