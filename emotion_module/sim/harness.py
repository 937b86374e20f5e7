"""The real module code on simulated ports. It needs no YARP, and no real time passes."""

from emotion_module.pipeline import Pipeline
from emotion_module.robot.commands import Commands
from emotion_module.robot.module import EmotionModule
from emotion_module.sim.face import SimEmotionInterface
from emotion_module.sim.network import SimNetwork
from emotion_module.sim.stage import FACE_NAME, Stage

TICK = 0.05


class Harness(Stage):
    network: SimNetwork
    module: EmotionModule | None = None

    def wait(self, seconds: float) -> None:
        end = self.network.time + seconds
        while True:
            self.network.time = min(self.network.time + TICK, end)
            if self.module:
                for chore, _ in self.module.chores:
                    chore()
                self.module.step(0)
                self.module.face.flush(self.network.time)
            if self.network.time >= end:
                return

    def close(self) -> None:
        if self.module:
            self.module.close()
            self.wait(0)

    def _start_network(self) -> None:
        self.network = SimNetwork()

    def _start_emotion_interface(self) -> None:
        self.face = SimEmotionInterface(self.network, FACE_NAME)

    def _start_module(self) -> None:
        self.module = EmotionModule(self.network, Pipeline(self.settings))
        self.network.serve(self.settings.port("rpc"), Commands(self.module).respond)
