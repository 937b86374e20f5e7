"""A stand-in for icub-main's emotionInterface on a classic head."""

from emotion_module.display.led_codes import CLASSIC
from emotion_module.robot.ports import FAIL, OK, Message, Network

PARTS = ("leb", "reb", "mou", "eli")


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
