"""Helpers that need neither YARP nor the corpora."""

import json
import os
import time
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parent.parent
DATA = Path(os.getenv("EMOTION_MODULE_DATA") or ROOT.parent / "shared" / "data")
DEADLINE = 30.0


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


def records(text):
    return [json.loads(line) for line in text.splitlines()]


def changes(values):
    return [value for index, value in enumerate(values) if not index or value != values[index - 1]]


def write_video(path, frames_rgb, fps=30):
    from contextlib import ExitStack

    from emotion_module.media.video import VideoWriter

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
