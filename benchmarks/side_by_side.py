"""Two modules on real YARP at the same time, since a virtual machine's speed drifts."""

import itertools
import sys
import time
from collections.abc import Sequence
from contextlib import chdir, closing
from pathlib import Path

import numpy as np
import yarp
from footage import FPS

from emotion_module.core.arrays import Image
from emotion_module.robot.ports import Stamp
from emotion_module.robot.yarp.data import envelope_of
from emotion_module.robot.yarp.network import YarpNetwork
from emotion_module.sim.private_yarp import PrivateYarp

SECONDS = 60


def cpu_seconds(pid: int) -> float:
    # Linux's clock id for another process's CPU time, which counts threads that have ended too.
    return time.clock_gettime((~pid << 3) | 2)


class DelayReader(yarp.PortReader):
    """Milliseconds from each frame's stamp until its message on `port` is in a Bottle."""

    def __init__(self, network: YarpNetwork, port: str) -> None:
        super().__init__()
        self.delays: list[float] = []
        self.port, self._bottle = yarp.Port(), yarp.Bottle()
        self.port.setReader(self)
        network.open(self, f"/bench{port}")
        network.connect(port, f"/bench{port}", "fast_tcp")

    def read(self, connection: yarp.ConnectionReader) -> bool:
        was_read, arrival = self._bottle.read(connection), time.time()
        if was_read and (stamp := envelope_of(self.port)):
            self.delays.append(1000 * (arrival - stamp.time))
        return True

    def close(self) -> None:
        self.port.close()


class Module:
    """With default settings, a camera of its own and a reader, from the code in `checkout`."""

    def __init__(
        self, private: PrivateYarp, network: YarpNetwork, name: str, checkout: Path, *flags: str
    ) -> None:
        self.camera = network.open_image_output(f"{name}/camera")
        ports = ("--name", name, "--camera", f"{name}/camera", "--face", "none")
        with chdir(checkout):
            self.process = private.start(
                sys.executable, "-m", "emotion_module", "run", *ports, *flags
            )
        while not self.camera.connections:
            time.sleep(0.05)
        self.reader = DelayReader(network, f"{name}/emotion:o")


def _compare(title: str, base: Module, other: Module, frames: Sequence[Image]) -> None:
    """Their frames come half a period apart, so that neither waits for the other."""
    pair = base, other
    start, before = time.monotonic(), [cpu_seconds(module.process.pid) for module in pair]
    for index, frame in zip(range(FPS * SECONDS), itertools.cycle(frames), strict=False):
        for turn, module in enumerate(pair):
            time.sleep(max(start + (index + turn / 2) / FPS - time.monotonic(), 0))
            module.camera.write(frame, Stamp(index, time.time()))
    cpu = np.subtract([cpu_seconds(module.process.pid) for module in pair], before) / SECONDS
    delay = [np.median(module.reader.delays) for module in pair]
    print(
        f"{title}: {cpu[1] / cpu[0]:.0%} of the CPU ({cpu[1]:.1%} of a core against {cpu[0]:.1%}),",
        f"{delay[1] / delay[0]:.0%} of the delay ({delay[1]:.1f} ms against {delay[0]:.1f})",
        flush=True,
    )
    for module in pair:
        module.process.terminate()
        module.process.wait()


def side_by_side(private: PrivateYarp, clips: list[list[Image]], release: Path | None) -> None:
    frames, longest = list(itertools.chain(*clips)), max(clips, key=len)
    with closing(YarpNetwork()) as network:

        def start(name: str, checkout: Path = Path(), *flags: str) -> Module:
            return Module(private, network, name, checkout, *flags)

        if release:
            for title, shown in (("cut", frames), ("uncut", longest + longest[::-1])):
                pair = start(f"/{title}/release", release), start(f"/{title}/now")
                _compare(f"against the release, on {title} footage", *pair, shown)
        logging = start("/logging", Path(), "--log_folder", str(private.folder))
        assert network.call("/logging/rpc", ["session", "start", "P1"])[0] == "ok"
        _compare("with a session", start("/plain"), logging, frames)
