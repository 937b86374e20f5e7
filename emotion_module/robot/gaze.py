"""Targets for iKinGazeCtrl. They move a real head, so they are smooth, few and near each other."""

import logging
from typing import NamedTuple

from emotion_module.core.arrays import Box
from emotion_module.core.filters import blend_share
from emotion_module.robot.ports import Message, Network, Stamp

PERIOD = 0.2
SMOOTHING_SECONDS = 0.25
MAX_STEP = 0.1  # from one target to the next, in image widths
FOCAL_LENGTH = 0.75  # of iCub's cameras, in image widths
FACE_METRES = 0.16
DEPTH_LIMITS = (0.4, 3.0)
CONTROLLERS_INPUT = "/mono:i"

log = logging.getLogger(__name__)


class Lens(NamedTuple):
    """The image in which a reader takes a target's pixels."""

    width: float
    height: float
    focal_length: float  # in pixels


class Seen(NamedTuple):
    box: Box
    shape: tuple[int, ...]
    eye: str
    stamp: Stamp | None = None


class GazeTargets:
    def __init__(self) -> None:
        self._target = (0.0, 0.0, 1.0)  # from the image's centre, in image widths; then metres
        self._sent_at = -PERIOD

    def next(self, seen: Seen, lens: Lens, now: float) -> Message | None:
        elapsed = now - self._sent_at
        if elapsed < PERIOD:
            return None
        self._sent_at = now
        if elapsed > 5 * PERIOD:
            self._target = (0.0, 0.0, 1.0)  # the eye looks at the centre, wherever it last went
        height, width = seen.shape[:2]
        x, y, across, down = seen.box
        depth = lens.focal_length / lens.width * width * FACE_METRES / max(across, down)
        wanted = (
            (x + across / 2 - width / 2) / width,
            (y + down / 2 - height / 2) / width,
            min(max(depth, DEPTH_LIMITS[0]), DEPTH_LIMITS[1]),
        )
        share = blend_share(PERIOD, SMOOTHING_SECONDS)
        u, v, z = self._target
        u += min(max(share * (wanted[0] - u), -MAX_STEP), MAX_STEP)
        v += min(max(share * (wanted[1] - v), -MAX_STEP), MAX_STEP)
        z += share * (wanted[2] - z)
        self._target = (u, v, z)
        return [seen.eye, lens.width * (0.5 + u), lens.height / 2 + v * lens.width, z]


class Gaze:
    """The `gaze:o` port. Set `seen` with each frame; `send` may wait on a controller."""

    def __init__(self, network: Network, name: str) -> None:
        self._network, self._name = network, name
        self._port = network.open_message_output(name)
        self._targets = GazeTargets()
        self._lenses: dict[object, Lens] = {}  # by controller, its address and the eye
        self._complaint = ""
        self.seen: Seen | None = None

    def send(self) -> None:
        seen, self.seen = self.seen, None
        if not (count := self._port.connections):
            self._lenses.clear()
            return
        # Asked before every target, as one in the wrong pixels turns the head to its limits.
        readers = self._network.peers_of(self._name, "out") or []
        controllers = [name for name in readers if name.endswith(CONTROLLERS_INPUT)]
        if seen is None or len(readers) != count:
            return
        height, width = seen.shape[:2]
        lenses = {self._lens_of(name, seen.eye) for name in controllers}
        lens, *others = lenses or [Lens(width, height, FOCAL_LENGTH * width)]
        if lens is None or others:
            complaint = f"{' and '.join(controllers)} gave no {seen.eye} camera in 'get info'"
            if complaint != self._complaint:
                log.warning(
                    "sending no gaze: %s", "the controllers differ" if others else complaint
                )
            self._complaint = complaint
        elif self._port.connections == count:
            if target := self._targets.next(self.seen or seen, lens, self._network.now()):
                self._port.write(target, seen.stamp)

    def _lens_of(self, controller: str, eye: str) -> Lens | None:
        key = controller, self._network.address_of(controller), eye
        if key not in self._lenses:
            rpc = controller.removesuffix(CONTROLLERS_INPUT) + "/rpc"
            if lens := lens_in(self._network.call(rpc, ["get", "info"]) or [], eye):
                self._lenses[key] = lens
        return self._lenses.get(key)


def lens_in(reply: Message, eye: str) -> Lens | None:
    """From the controller's answer to `get info`."""
    try:
        info = {item[0]: item[1] for item in reply[1] if len(item) == 2}
        focal_length, _, centre_x, _, _, _, centre_y, *_ = info[f"camera_intrinsics_{eye}"]
        width = info.get(f"camera_width_{eye}") or 2 * centre_x
        lens = Lens(
            *map(float, (width, info.get(f"camera_height_{eye}") or 2 * centre_y, focal_length))
        )
    except (LookupError, TypeError, ValueError):
        return None
    return lens if all(0 < number < 1e5 for number in lens) else None
