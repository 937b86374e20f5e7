"""Each proposes places where a face may be."""

from collections.abc import Callable
from pathlib import Path

from emotion_module.vision.detectors.learned import LearnedDetector
from emotion_module.vision.detectors.protocol import Detector
from emotion_module.vision.detectors.viola_jones import ViolaJones

# By the values of the setting `detector`. Each is handed the learned detector's file.
DETECTORS: dict[str, Callable[[Path], list[Detector]]] = {
    "both": lambda model: [LearnedDetector(model), ViolaJones(patience=8)],
    "viola-jones": lambda model: [ViolaJones()],
    "learned": lambda model: [LearnedDetector(model)],
}
