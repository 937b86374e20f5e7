"""A camera, the module and a robot face, joined on a network of their own."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Self

from emotion_module.config.settings import Settings
from emotion_module.core.arrays import Image
from emotion_module.errors import UserError
from emotion_module.robot.ports import Message, Network, Stamp
from emotion_module.sim.face import ERGOCUB_NAME, SimErgoCubEmotions

FACE_NAME = "/icub/face/emotions"
CAMERA_PORT = "/icub/cam/left"
ERGOCUB_CAMERA = "/depthCamera/rgbImage:o"
READY_SECONDS = 60.0


class Stage(ABC):
    """The demo and the contract tests drive this, whether YARP is real or simulated."""

    network: Network

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self._frames = 0

    def __enter__(self) -> Self:
        try:
            self._start_network()
            is_icub = self.settings.face_type == "icub"
            self.camera = self.network.open_image_output(CAMERA_PORT if is_icub else ERGOCUB_CAMERA)
            self.codes = self.network.open_message_input("/stage/codes:i")
            self.results = self.network.open_message_input("/stage/emotion:i")
            if is_icub:
                self._start_emotion_interface()
                self._connect_when_ready(f"{FACE_NAME}/out", "/stage/codes:i")
            else:
                self.ergocub = SimErgoCubEmotions(self.network, ERGOCUB_NAME)
            self._start_module()
            self._connect_when_ready(self.settings.port("emotion:o"), "/stage/emotion:i")
            self._wait_until(self._is_linked, "the module did not connect to the camera and face")
        except BaseException:
            self.close()
            raise
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def show(self, frame_rgb: Image, time: float) -> None:
        """Sends one frame from the camera."""
        self.camera.write(frame_rgb, Stamp(self._frames, time))
        self._frames += 1
        self.wait(0)

    def call(self, *command: object) -> Message | None:
        reply = self.network.call(self.settings.port("rpc"), list(command))
        self.wait(0)
        return reply

    @abstractmethod
    def wait(self, seconds: float) -> None:
        """Lets time pass, and the module work."""

    @abstractmethod
    def close(self) -> None: ...

    @abstractmethod
    def _start_network(self) -> None: ...

    @abstractmethod
    def _start_emotion_interface(self) -> None: ...

    @abstractmethod
    def _start_module(self) -> None: ...

    def _is_linked(self) -> bool:
        status = dict(self.call("status") or [])
        # The module counts the connection a moment before the camera does.
        has_camera = status.get("camera") != "disconnected" and bool(self.camera.connections)
        return has_camera and status.get("face") == "connected"

    def _connect_when_ready(self, source: str, target: str) -> None:
        self._wait_until(
            lambda: self.network.connect(source, target, "fast_tcp"), f"{source} did not open"
        )

    def _wait_until(self, condition: Callable[[], bool], failure: str) -> None:
        deadline = self.network.now() + READY_SECONDS
        while not condition():
            if self.network.now() > deadline:
                raise UserError(failure)
            self.wait(0.05)
