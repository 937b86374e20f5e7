"""A YARP name server of our own on 127.0.0.1, which can never reach a lab's robot."""

import os
import random
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from emotion_module.errors import UserError

START_SECONDS, STOP_SECONDS = 30.0, 3.0


def find_program(name: str) -> str | None:
    """Also looks beside Python, for a conda environment that was not activated."""
    return shutil.which(name, path=f"{Path(sys.executable).parent}{os.pathsep}{os.getenv('PATH')}")


class PrivateYarp:
    """Points this process and its children at the server, for the rest of the process's life."""

    def __init__(self) -> None:
        self.folder = Path(tempfile.mkdtemp(prefix="emotion-module-"))
        self._children: dict[subprocess.Popen[bytes], Path] = {}
        # YARP numbers its ports upwards from the server's, so stay below the system's own range.
        for self.port in random.sample(range(20_000, 32_000, 250), 48):
            if not self._is_listening():
                break
        shares = [str(Path(sys.prefix, "share", name)) for name in ("yarp", "iCub")]
        data_dirs = os.pathsep.join(filter(None, [os.getenv("YARP_DATA_DIRS"), *shares]))
        # A lab's own namespace, clock, port prefix and renamings must not reach in here.
        for name in [name for name in os.environ if name.startswith("YARP_")]:
            del os.environ[name]
        namespace = f"emotion_module_{self.port}"
        os.environ.update(
            YARP_CONFIG_HOME=str(self.folder),
            YARP_CONFIG_DIRS=str(self.folder),
            YARP_DATA_HOME=str(self.folder),
            YARP_RUNTIME_DIR=str(self.folder),
            YARP_DATA_DIRS=data_dirs,
            YARP_NAMESPACE=f"/{namespace}",
        )
        # With an address on file, no client searches by multicast.
        (self.folder / f"_{namespace}.conf").write_text(f"127.0.0.1 {self.port} yarp\n")

    def start_server(self) -> subprocess.Popen[bytes]:
        server = self.start(
            "yarpserver", "--ip", "127.0.0.1", "--socket", str(self.port), "--write"
        )
        deadline = time.monotonic() + START_SECONDS
        while not self._is_listening():
            if server.poll() is not None or time.monotonic() > deadline:
                raise UserError(f"yarpserver did not start: {self.last_words(server)}")
            time.sleep(0.02)
        return server

    def _is_listening(self) -> bool:
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) == 0

    def start(self, program: str, *arguments: str) -> subprocess.Popen[bytes]:
        path = find_program(program)
        if path is None:
            raise UserError(f"{program} is not installed; it comes with YARP or icub-main")
        with tempfile.NamedTemporaryFile(dir=self.folder, suffix=".log", delete=False) as log:
            child = subprocess.Popen(
                [path, *arguments], stdin=subprocess.DEVNULL, stdout=log, stderr=log
            )
        self._children[child] = Path(log.name)
        return child

    def output(self, child: subprocess.Popen[bytes]) -> str:
        return self._children[child].read_text(errors="replace")

    def last_words(self, child: subprocess.Popen[bytes]) -> str:
        return (self.output(child).strip().splitlines() or ["it said nothing"])[-1]

    def stop(self, child: subprocess.Popen[bytes]) -> None:
        child.terminate()
        try:
            child.wait(STOP_SECONDS)
        except subprocess.TimeoutExpired:
            child.kill()
            child.wait()

    def close(self) -> None:
        # Nothing here has anything to save, and some YARP programs take seconds to agree to stop.
        for child in reversed(self._children):
            child.kill()
            child.wait()
        shutil.rmtree(self.folder, ignore_errors=True)
