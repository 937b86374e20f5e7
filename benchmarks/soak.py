"""Random faults against a module on a private YARP network, with a session open; then many stops.

usage: soak.py [--minutes 20] [--stops 200] [--seed 0] [--busy 2]
Fails on a crash, a hang, a wrong face, a slow recovery or stop, or memory that grows.
"""

import argparse
import os
import random
import signal
import sys
import time
from collections import defaultdict
from collections.abc import Callable
from contextlib import closing
from pathlib import Path

os.environ["YARP_QUIET"] = "1"
sys.path.append(str(Path(__file__).resolve().parent.parent / "tests"))

import numpy as np
from live import resident_mb
from yarp_lab import Lab

from emotion_module.media.sample_clip import sample_clip
from emotion_module.media.sources import open_source
from emotion_module.sim.private_yarp import PrivateYarp

RECOVERY_SECONDS, STOP_SECONDS, MEMORY_GROWTH_MB = 3.0, 2.0, 10.0


def seconds_until(condition: Callable[[], object], what: str) -> float:
    start = time.monotonic()
    while not condition():
        if time.monotonic() - start > 15:
            raise SystemExit(f"FAILED: hung waiting for {what}")
        time.sleep(0.02)
    return time.monotonic() - start


class Soak:
    def __init__(self, private: PrivateYarp, seed: int) -> None:
        self.private, self.rng = private, random.Random(seed)
        self.server = private.start_server()
        self.lab = Lab(private)
        frames = [frame for frame, _ in open_source(sample_clip()).frames]
        self.pictures = {"ang": frames[45], "hap": frames[340]}
        self.face, self.wanted = self.lab.face(), "hap"
        self.camera = self.lab.camera(self.pictures["hap"])
        self.module = self._start_module()
        self.faults = [getattr(self, name) for name in dir(self) if name.startswith("fault_")]

    def _start_module(self):
        module = self.lab.module("--log_folder", self.private.folder / "sessions")
        if self.lab.call("session", "start", "soak")[0] != "ok":
            raise SystemExit("FAILED: no session")
        return module

    def is_working(self) -> bool:
        self.lab.alive(self.module)
        status = self.lab.status()
        linked = status.get("camera") == status.get("face") == "connected"
        return linked and status["faces"] == 1 and self.lab.shows(self.wanted)

    def _pause(self) -> None:
        time.sleep(self.rng.uniform(0.1, 3))

    def _freeze(self, program) -> None:
        program.send_signal(signal.SIGSTOP)
        self._pause()
        if program is not self.server and not self.lab.status():
            raise SystemExit("FAILED: RPC did not answer beside a frozen peer")
        program.send_signal(signal.SIGCONT)

    def _kill(self, program) -> None:
        program.kill()
        program.wait()
        self._pause()

    def fault_camera_frozen(self) -> None:
        self._freeze(self.camera)

    def fault_face_frozen(self) -> None:
        self._freeze(self.face)

    def fault_name_server_frozen(self) -> None:
        self._freeze(self.server)

    def fault_camera_restarted(self) -> None:
        self._kill(self.camera)
        self.wanted = self.rng.choice(list(self.pictures))
        self.camera = self.lab.camera(self.pictures[self.wanted])

    def fault_face_restarted(self) -> None:
        self._kill(self.face)
        self.face = self.lab.face()

    def fault_name_server_restarted(self) -> None:
        # Stock programs do not register again, so an operator restarts them too.
        for program in (self.server, self.camera, self.face):
            program.kill()
            program.wait()
        self.server = self.private.start_server()
        self.lab.network.stay_registered()
        self.camera = self.lab.camera(self.pictures[self.wanted])
        self.face = self.lab.face()

    def fault_viewer(self) -> None:
        viewer = self.lab.start("yarp", "read", "/viewer")
        for port in ("image:o", "emotion:o", "gaze:o", "events:o"):
            seconds_until(
                lambda p=port: self.lab.network.connect(f"/emotionModule/{p}", "/viewer"),
                "a viewer",
            )
        viewer.send_signal(signal.SIGSTOP)
        self._pause()
        self._kill(viewer)

    def fault_commands(self) -> None:
        words = ["set", "get", "linger", "model", "status", "", "nan", -1, 1e99, ["x"], "é" * 9999]
        for _ in range(50):
            if not self.lab.call(*self.rng.choices(words, k=self.rng.randrange(5))):
                raise SystemExit("FAILED: a command got no answer")
        for command in (
            ["stop"],
            ["set", "recognizer", "facs"],
            ["start"],
            ["set", "recognizer", "cccnn"],
            ["reset"],
            ["mark", "commands"],
        ):
            self.lab.call(*command)
            time.sleep(0.2)

    def run_faults(self, minutes: float) -> bool:
        end, recoveries, memory = time.monotonic() + 60 * minutes, defaultdict(list), []
        while time.monotonic() < end:
            fault = self.rng.choice(self.faults)
            fault()
            try:
                recoveries[fault.__name__].append(seconds_until(self.is_working, fault.__name__))
            except SystemExit:
                print(self.lab.status(), self.private.output(self.module)[-2000:], sep="\n")
                raise
            memory.append(resident_mb(self.module.pid))
        for name, seconds in sorted(recoveries.items()):
            print(f"{name:<30} {len(seconds):4d} times, slowest recovery {max(seconds):.1f} s")
        medians = [np.median(quarter) for quarter in np.array_split(memory, 4)]
        print(
            "median MB in each quarter:",
            *(f"{m:.0f}" for m in medians),
            f"(peak {max(memory):.0f})",
        )
        slowest = max(map(max, recoveries.values()))
        return slowest <= RECOVERY_SECONDS and medians[-1] - medians[0] <= MEMORY_GROWTH_MB

    def _stop_while_starting(self, start_up: float) -> float:
        module = self.lab.program("run", "--name", "/starting", "--face", "none")
        time.sleep(self.rng.uniform(0, start_up))
        module.terminate()
        seconds = seconds_until(lambda: module.poll() is not None, "SIGTERM during start-up")
        if module.returncode not in (0, -signal.SIGTERM):
            raise SystemExit(f"FAILED: {self.private.output(module)}")
        return seconds

    def run_stops(self, count: int) -> bool:
        seconds = []
        for _ in range(count):
            seconds_until(self.is_working, "the module to start")
            how = self.rng.choice(["quit", signal.SIGTERM, signal.SIGINT])
            self.lab.call("quit") if how == "quit" else self.module.send_signal(how)
            seconds.append(seconds_until(lambda: self.module.poll() is not None, f"{how!r}"))
            if self.module.returncode:
                raise SystemExit(f"FAILED: status {self.module.returncode} after {how!r}")
            seconds_until(lambda: self.lab.shows("neu"), "a neutral face")
            start, self.module = time.monotonic(), self._start_module()
            seconds.append(self._stop_while_starting(time.monotonic() - start))
        print(
            f"{count} stops while running and {count} while starting, slowest {max(seconds):.2f} s"
        )
        return max(seconds) <= STOP_SECONDS


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--minutes", type=float, default=20)
    parser.add_argument("--stops", type=int, default=200)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--busy", type=int, default=2, help="loops that run beside it")
    arguments = parser.parse_args()
    with closing(PrivateYarp()) as private:
        soak = Soak(private, arguments.seed)
        with closing(soak.lab):
            for _ in range(arguments.busy):
                soak.lab.start(sys.executable, "-c", "while True: pass")
            survived = not arguments.minutes or soak.run_faults(arguments.minutes)
            stopped = not arguments.stops or soak.run_stops(arguments.stops)
    print("passed" if survived and stopped else "FAILED")
    return 0 if survived and stopped else 1


if __name__ == "__main__":
    sys.exit(main())
