"""ergoCub's screen, through the RPC port of ergoCubEmotions."""

import math

from emotion_module.errors import UserError
from emotion_module.robot.ports import CommandOutput, Network, Stamp

# It has no sad or surprised face. A sad one must never become an angry one.
EMOTION_OF = {
    **{"neu": "neutral", "hap": "happy", "ang": "angry", "evi": "angry"},
    **{"sad": "shy", "shy": "shy", "sur": "alert", "cun": "alert"},
}


class ErgoCubFace:
    program = "ergoCubEmotions"
    port = "/ergoCubEmotions/rpc"
    cameras: tuple[str, ...] = (
        "/{robot}/depthCamera/rgbImage:o",
        "/depthCamera/rgbImage:o",
        "/ergocubSim/depthCamera/rgbImage:o",
    )
    carrier = "tcp"  # which has replies
    repeat_seconds = math.inf  # it logs a line for each repeat

    def send(
        self, port: CommandOutput, expression: str, eyelids: bool, stamp: Stamp | None
    ) -> bool:
        return port.ask(["setEmotion", EMOTION_OF[expression]], stamp)

    def meet(self, network: Network, port: str, own_prefix: str) -> None:
        """It has no eyelids."""

    def check(self, network: Network, port: str, own_prefix: str) -> str:
        match network.call(port, ["availableEmotions"]):
            case None:
                raise UserError(
                    f"{port} does not answer; run ergoCubEmotions, or name its port with --face"
                )
            case [list(known)]:
                if missing := [
                    name for name in dict.fromkeys(EMOTION_OF.values()) if name not in known
                ]:
                    raise UserError(f"{port} lacks {', '.join(missing)}; add it to its config.ini")
                return f"{port} has every expression that is needed"
        raise UserError(f"{port} is not ergoCubEmotions; for an iCub, give --face_type icub")
