"""The stage on real YARP: `emotion-module run` and icub-main's emotionInterface, as processes."""

import subprocess
import sys
import time

from emotion_module.config.settings import Settings
from emotion_module.errors import UserError
from emotion_module.robot.faces.icub import GREETING_SECONDS
from emotion_module.robot.yarp.network import YarpNetwork
from emotion_module.sim.private_yarp import PrivateYarp
from emotion_module.sim.stage import FACE_NAME, Stage


def start_emotion_interface(
    private: PrivateYarp, name: str = FACE_NAME, ini: str = "emotions.ini"
) -> subprocess.Popen[bytes]:
    options = ["--name", name, "--context", "faceExpressions", "--from", ini]
    return private.start("emotionInterface", *options)


def start_module(private: PrivateYarp, settings: Settings) -> subprocess.Popen[bytes]:
    flags = [f"--{key}={value}" for key, value in settings.values().items()]
    return private.start(sys.executable, "-m", "emotion_module", "run", *flags)


class YarpStage(Stage):
    network: YarpNetwork

    def __init__(self, settings: Settings, private: PrivateYarp) -> None:
        """`private`'s name server must be running."""
        super().__init__(settings)
        self._private = private
        self.module: subprocess.Popen[bytes] | None = None
        self.face: subprocess.Popen[bytes] | None = None

    def wait(self, seconds: float) -> None:
        time.sleep(seconds)
        if self.module and self.module.poll():
            raise UserError(f"the module ended: {self._private.last_words(self.module)}")

    def close(self) -> None:
        if self.module:
            self._private.stop(self.module)
        if self.face:
            self.face.kill()
            self.face.wait()
        if hasattr(self, "network"):
            self.network.close()

    def _start_network(self) -> None:
        self.network = YarpNetwork()

    def _start_emotion_interface(self) -> None:
        self.face = start_emotion_interface(self._private)

    def _start_module(self) -> None:
        if self.face:  # its greeting is due just as the module's first commands would be
            time.sleep(GREETING_SECONDS)
        self.module = start_module(self._private, self.settings)
