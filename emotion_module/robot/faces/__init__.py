"""A file for each robot's face, and the table that `face_type` chooses from."""

from collections.abc import Callable

from emotion_module.robot.faces.ergocub import ErgoCubFace
from emotion_module.robot.faces.icub import IcubFace
from emotion_module.robot.faces.protocol import RobotFace

FACES: dict[str, Callable[[], RobotFace]] = {"icub": IcubFace, "ergocub": ErgoCubFace}
