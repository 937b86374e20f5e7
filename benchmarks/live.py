"""The module on real YARP, from outside: start-up, delay, CPU and memory."""

import itertools
import subprocess
import time
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path

import cv2
import numpy as np
from camera import SimulatedCamera
from footage import FPS, signing_clips
from side_by_side import DelayReader, cpu_seconds, side_by_side

from emotion_module.config.settings import Settings
from emotion_module.core.arrays import Image
from emotion_module.media.images import read_image
from emotion_module.robot.ports import Stamp
from emotion_module.sim.private_yarp import PrivateYarp
from emotion_module.sim.yarp_stage import YarpStage, start_module


def resident_mb(pid: int) -> float:
    return int(Path(f"/proc/{pid}/status").read_text().split("VmRSS:")[1].split()[0]) / 1024


def _spread(milliseconds: Sequence[float]) -> str:
    median, worst = np.percentile(milliseconds, (50, 99))
    return f"median {median:.1f} ms, 99th percentile {worst:.1f} ms"


class Bench:
    def __init__(self, stage: YarpStage, module: subprocess.Popen[bytes]) -> None:
        self._stage, self._pid = stage, module.pid
        stage.results.close()
        self._delays = DelayReader(stage.network, stage.settings.port("emotion:o")).delays

    def feed(self, title: str, frames: Sequence[Image], fps: float, seconds: float) -> None:
        self._delays.clear()
        start, cpu = time.monotonic(), cpu_seconds(self._pid)
        for index, frame in zip(range(round(fps * seconds)), itertools.cycle(frames), strict=False):
            time.sleep(max(start + index / fps - time.monotonic(), 0))
            self._stage.camera.write(frame, Stamp(index, time.time()))
        time.sleep(max(start + seconds - time.monotonic(), 0))
        share = (cpu_seconds(self._pid) - cpu) / (time.monotonic() - start)
        delays, delay = self._delays, ""
        if delays:
            delay = (
                f"{_spread(delays)}, last tenth {np.median(delays[-len(delays) // 10 :]):.1f} ms"
            )
        print(
            f"| {title} | {share:.1%} of a core | {resident_mb(self._pid):.0f} MB | {delay} |",
            flush=True,
        )

    def smile_to_leds(self, rest: Image, smile: Image, fps: int) -> float:
        stage, camera, start, smiled = self._stage, SimulatedCamera(), time.monotonic(), 0.0
        stage.call("reset")
        frames = [camera.shoot([camera.swaying(picture, 0)]) for picture in (rest, smile)]
        for index in range(4 * fps):
            if index == 2 * fps:
                smiled = time.monotonic()
            stage.camera.write(frames[index >= 2 * fps], Stamp(index, time.time()))
            while (wait := start + (index + 1) / fps - time.monotonic()) > 0:
                if (code := stage.codes.read(wait)) and smiled and code[0] == ["M0B"]:
                    return 1000 * (time.monotonic() - smiled)
        return float("inf")


def _start_up(private: PrivateYarp) -> float:
    start, module = time.monotonic(), start_module(private, Settings(name="/second", face="none"))
    while "ready" not in private.output(module):
        time.sleep(0.005)
    seconds = time.monotonic() - start
    private.stop(module)
    return seconds


def ports(data: Path, release: Path | None) -> None:
    clips = signing_clips(data)
    frames = [frame for clip in clips for frame in clip]
    with closing(PrivateYarp()) as private:
        private.start_server()
        side_by_side(private, clips, release)
        with YarpStage(Settings(), private) as stage:
            assert stage.module
            print(f"ready after {np.median([_start_up(private) for _ in range(3)]):.2f} s")
            bench = Bench(stage, stage.module)
            bench.feed("no frames", [], FPS, 5)
            bench.feed("cccnn, 640x480 at 30 a second", frames, FPS, 20)
            large = [cv2.resize(frame, (1920, 1080)) for frame in frames[:60]]
            bench.feed("cccnn, 1920x1080 at 90 a second", large, 90, 10)
            bench.feed("cccnn, fed 3000 a second", frames, 3000, 3)
            print(f"dropped {dict(stage.call('status') or [])['dropped']} frames")
            waits = []
            for _ in range(200):
                start = time.monotonic()
                stage.call("status")
                waits.append(1000 * (time.monotonic() - start))
            print(f"RPC status, with a new connection each time: {_spread(waits)}")
            rest, smile = (read_image(data / "london" / f"001_{n}.jpg") for n in ("03", "08"))
            for fps in (15, 30, 60):
                wait = bench.smile_to_leds(rest, smile, fps)
                print(f"broad smile to LED code at {fps} a second: {wait:.0f} ms")
            stage.call("set", "recognizer", "facs")
            bench.feed("facs, 640x480 at 30 a second", frames, FPS, 10)
            stage.call("stop")
            bench.feed("stopped, with the camera sending", frames, FPS, 5)
