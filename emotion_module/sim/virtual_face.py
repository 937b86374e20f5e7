"""A face for robots that have none: raw LED codes or ergoCub's commands in, a picture out."""

from emotion_module.display.led_codes import CLASSIC, LedState
from emotion_module.display.robot_face import draw_robot_face
from emotion_module.robot.faces.ergocub import EMOTION_OF
from emotion_module.robot.ports import Network
from emotion_module.sim.face import ERGOCUB_NAME, SimErgoCubEmotions

REPEAT_SECONDS = 0.2  # so that a viewer that comes late gets a picture


class VirtualFace:
    def __init__(self, network: Network, name: str, head: str) -> None:
        self._codes = network.open_message_input(f"{name}/raw:i")
        self._picture = network.open_image_output(f"{name}/image:o")
        self._head = head
        self._state = LedState()
        if head == "ergocub":
            SimErgoCubEmotions(network, ERGOCUB_NAME, self._show_emotion)

    def step(self) -> None:
        timeout = REPEAT_SECONDS
        while received := self._codes.read(timeout):
            for code in received[0]:
                self._state = self._state.after(str(code), self._head)
            timeout = 0
        self._picture.write(draw_robot_face(self._state))

    def _show_emotion(self, emotion: str) -> None:
        """With an iCub's LEDs."""
        expression = next((e for e, own in EMOTION_OF.items() if own == emotion), "neu")
        for code in CLASSIC[expression][:3]:
            self._state = self._state.after(code)
