"""A YARP camera port as a source of frames."""

from collections.abc import Iterator

from emotion_module.errors import UserError
from emotion_module.robot.frame_stats import FrameClock
from emotion_module.robot.ports import Frame, Network

SILENCE_SECONDS = 5.0


def port_frames(
    network: Network, camera: str, name: str, carrier: str = "fast_tcp"
) -> Iterator[tuple[Frame, float]]:
    """Opens the port `name`. Each frame is valid until the next one is taken."""
    port, clock = network.open_image_input(name), FrameClock(network.now())
    if not network.connect(camera, name, carrier):
        if network.exists(camera):
            raise UserError(f"{camera} cannot be connected over {carrier}")
        if network.address_of(camera):
            raise UserError(f"{camera} is frozen or was killed: it is listed, and does not answer")
        raise UserError(f"{camera} is neither a file nor a port that answers; see 'yarp name list'")
    while frame := port.read(SILENCE_SECONDS):
        yield frame, clock.since_first_frame(clock.time_of(frame))
    raise UserError(
        f"{camera} is frozen: it sent no frame over {carrier} for {SILENCE_SECONDS:g} s"
    )
