"""Stand-ins for icub-main's emotionInterface on a classic head, and for ergoCubEmotions."""

from collections.abc import Callable

from emotion_module.display.led_codes import CLASSIC
from emotion_module.robot.ports import FAIL, OK, Message, Network

PARTS = ("leb", "reb", "mou", "eli")
ERGOCUB_NAME = "/ergoCubEmotions"


class SimEmotionInterface:
    def __init__(self, network: Network, name: str) -> None:
        self._codes = network.open_command_output(f"{name}/out")
        self._commands = network.serve(f"{name}/in", self._respond)

    def close(self) -> None:
        self._commands.close()
        self._codes.close()

    def _respond(self, command: Message) -> Message:
        codes: tuple[str, ...]
        match command:
            case ["set", "all", str(name)]:
                codes = CLASSIC.get(name[:3], ())
            case ["set", part, str(name)] if part in PARTS and name[:3] in CLASSIC:
                codes = (CLASSIC[name[:3]][PARTS.index(part)],)
            case _:
                return [FAIL, "command not recognized"]
        for code in codes:
            self._codes.write([code])
        return [OK]


class SimErgoCubEmotions:
    """`on_change` is told each new emotion."""

    EMOTIONS = ("neutral", "happy", "alert", "shy", "angry", "talking")

    def __init__(
        self, network: Network, name: str, on_change: Callable[[str], None] = lambda _: None
    ) -> None:
        self.received: list[str] = ["neutral"]  # every emotion that it was set to, repeats too
        self._on_change = on_change
        self._commands = network.serve(f"{name}/rpc", self._respond)

    def close(self) -> None:
        self._commands.close()

    def _respond(self, command: Message) -> Message | None:
        match command:
            case ["availableEmotions"]:
                return [list(self.EMOTIONS)]
            case ["setEmotion", emotion] if emotion in self.EMOTIONS:
                self.received = [*self.received[-999:], emotion]
                self._on_change(emotion)
                return [OK]
            case ["setEmotion", *_]:
                return [FAIL]
        return None
