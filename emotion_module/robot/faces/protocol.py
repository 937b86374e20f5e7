"""What the module needs of a robot's face."""

from typing import Protocol

from emotion_module.robot.ports import CommandOutput, Network, Stamp


class RobotFace(Protocol):
    program: str  # that drives it
    port: str  # as the setting `face` would name it
    cameras: tuple[str, ...]  # likewise; the robot's, then its simulators'
    carrier: str
    repeat_seconds: float

    def send(
        self, port: CommandOutput, expression: str, eyelids: bool, stamp: Stamp | None
    ) -> bool:
        """Returns false if it must be sent again."""

    def meet(self, network: Network, port: str, own_prefix: str) -> None:
        """Learns what `eyelids` needs to know of a newly connected face."""

    def check(self, network: Network, port: str, own_prefix: str) -> str:
        """For `doctor`: what was found, or a UserError with the remedy."""
