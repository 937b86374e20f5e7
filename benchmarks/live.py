"""The module on real YARP, from outside: start-up, delay, CPU and memory."""

import itertools
import subprocess
import sys
import time
from collections.abc import Sequence
from contextlib import chdir, closing
from pathlib import Path

import cv2
import numpy as np
from camera import SimulatedCamera
from footage import FPS, signing_clips

from emotion_module.config.settings import Settings
from emotion_module.core.arrays import Image
from emotion_module.media.images import read_image
from emotion_module.robot.ports import Message, Stamp
from emotion_module.sim.private_yarp import PrivateYarp
from emotion_module.sim.yarp_stage import YarpStage, start_module

ROUNDS = 5


def resident_mb(pid: int) -> float:
    return int(Path(f"/proc/{pid}/status").read_text().split("VmRSS:")[1].split()[0]) / 1024


def _cpu_seconds(pid: int) -> float:
    # Linux's clock id for another process's CPU time, which counts threads that have ended too.
    return time.clock_gettime((~pid << 3) | 2)


def _spread(milliseconds: Sequence[float]) -> str:
    median, worst = np.percentile(milliseconds, (50, 99))
    return f"median {median:.1f} ms, 99th percentile {worst:.1f} ms"


class Bench:
    def __init__(self, stage: YarpStage, module: subprocess.Popen[bytes]) -> None:
        self._stage, self._pid = stage, module.pid
        self._delays: list[float] = []
        stage.results.close()
        self._reader = stage.network.serve("/bench/emotion:i", self._note_delay)
        stage.network.connect(stage.settings.port("emotion:o"), "/bench/emotion:i", "fast_tcp")

    def _note_delay(self, _: Message) -> Message:
        from emotion_module.robot.yarp.data import envelope_of

        if stamp := envelope_of(self._reader.port):
            self._delays.append(1000 * (time.time() - stamp.time))
        return []

    def feed(self, title: str, frames: Sequence[Image], fps: float, seconds: float) -> list[float]:
        """Returns the share of a core, and the median delay."""
        self._delays.clear()
        start, cpu = time.monotonic(), _cpu_seconds(self._pid)
        for index, frame in zip(range(round(fps * seconds)), itertools.cycle(frames), strict=False):
            time.sleep(max(start + index / fps - time.monotonic(), 0))
            self._stage.camera.write(frame, Stamp(index, time.time()))
        time.sleep(max(start + seconds - time.monotonic(), 0))
        share = (_cpu_seconds(self._pid) - cpu) / (time.monotonic() - start)
        delays, delay = self._delays, ""
        if delays:
            delay = (
                f"{_spread(delays)}, last tenth {np.median(delays[-len(delays) // 10 :]):.1f} ms"
            )
        print(
            f"| {title} | {share:.1%} of a core | {resident_mb(self._pid):.0f} MB | {delay} |",
            flush=True,
        )
        return [share, float(np.median(delays or [0]))]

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


def _against_release(private: PrivateYarp, frames: Sequence[Image], release: Path) -> None:
    """In turn, as a virtual machine's speed drifts. `release` is a checkout of an earlier one."""
    ratios = []
    for _ in range(ROUNDS):
        figures = []
        for name, folder in (("the release", release), ("now", Path.cwd())):
            with chdir(folder), _Defaults(Settings(), private) as stage:
                assert stage.module
                figures.append(Bench(stage, stage.module).feed(name, frames, FPS, 20))
        ratios.append(np.divide(*figures[::-1]))
    print(
        "against the release: {:.0%} of its CPU, {:.0%} of its delay".format(*np.median(ratios, 0))
    )


class _Defaults(YarpStage):
    def _start_module(self) -> None:
        self.module = self._private.start(sys.executable, "-m", "emotion_module", "run")


def ports(data: Path, release: Path | None) -> None:
    frames = [frame for clip in signing_clips(data) for frame in clip]
    with closing(PrivateYarp()) as private:
        private.start_server()
        if release:
            _against_release(private, frames, release)
        with YarpStage(Settings(log_folder=private.folder), private) as stage:
            assert stage.module
            print(f"ready after {np.median([_start_up(private) for _ in range(3)]):.2f} s")
            bench = Bench(stage, stage.module)
            bench.feed("no frames", [], FPS, 5)
            ratios = []
            for _ in range(ROUNDS):
                plain, _ = bench.feed("cccnn, 640x480 at 30 a second", frames, FPS, 10)
                stage.call("session", "start", "P1")
                ratios.append(bench.feed("with a session open", frames, FPS, 10)[0] / plain)
                stage.call("session", "stop")
            print(f"a session adds {np.median(ratios) - 1:.0%} to the CPU")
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
