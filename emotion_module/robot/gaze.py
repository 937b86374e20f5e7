"""Targets for iKinGazeCtrl. They move a real head, so they are smooth, few and near each other."""

from emotion_module.core.filters import blend_share
from emotion_module.results import Face
from emotion_module.robot.ports import Message

PERIOD = 0.2
SMOOTHING_SECONDS = 0.25
MAX_STEP = 0.1  # from one target to the next, in image widths
FOCAL_LENGTH = 0.75  # of iCub's cameras, in image widths
FACE_METRES = 0.16
DEPTH_LIMITS = (0.4, 3.0)


class GazeTargets:
    def __init__(self) -> None:
        self._target = (0.0, 0.0, 1.0)  # from the image's centre, in image widths; then metres
        self._sent_at = -PERIOD

    def next(self, face: Face, shape: tuple[int, ...], eye: str, now: float) -> Message | None:
        elapsed = now - self._sent_at
        if elapsed < PERIOD:
            return None
        self._sent_at = now
        if elapsed > 5 * PERIOD:
            self._target = (0.0, 0.0, 1.0)  # the eye looks at the centre, wherever it last went
        height, width = shape[:2]
        x, y, across, down = face.box
        depth = FOCAL_LENGTH * width * FACE_METRES / max(across, down)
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
        return [eye, width / 2 + u * width, height / 2 + v * width, z]
