"""A face board for robots that have none: raw LED codes in, a picture out."""

from emotion_module.display.led_codes import LedState
from emotion_module.display.robot_face import draw_robot_face
from emotion_module.robot.ports import Network

REPEAT_SECONDS = 0.2  # so that a viewer that comes late gets a picture


class VirtualFace:
    def __init__(self, network: Network, name: str, head: str) -> None:
        self._codes = network.open_message_input(f"{name}/raw:i")
        self._picture = network.open_image_output(f"{name}/image:o")
        self._head = head
        self._state = LedState()

    def step(self) -> None:
        timeout = REPEAT_SECONDS
        while received := self._codes.read(timeout):
            for code in received[0]:
                self._state = self._state.after(str(code), self._head)
            timeout = 0
        self._picture.write(draw_robot_face(self._state))
