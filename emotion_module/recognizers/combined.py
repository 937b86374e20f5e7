"""Both recognisers at once: the CCCNN's answer, corrected by the action units."""

from dataclasses import replace

import numpy as np

from emotion_module.config.resources import MODELS
from emotion_module.config.settings import Settings
from emotion_module.core.arrays import Array, Image, softmax
from emotion_module.core.files import read_yaml
from emotion_module.errors import UserError
from emotion_module.labels import ACTION_UNITS, EMOTIONS, group_by_valence
from emotion_module.recognizers.cccnn.recognizer import CccnnRecognizer
from emotion_module.recognizers.facs.recognizer import FacsRecognizer
from emotion_module.recognizers.protocol import FaceReader
from emotion_module.results import Reading
from emotion_module.vision.pose import Pose

WEIGHTS_VERSION = 1


class CombinedReader:
    def __init__(self, cccnn: FaceReader, facs: FaceReader, weights: Array, bias: Array) -> None:
        self._cccnn, self._facs, self._weights, self._bias = cccnn, facs, weights, bias

    def read(self, frame: Image, pose: Pose, time: float, settings: Settings) -> Reading:
        seen = self._cccnn.read(frame, pose, time, settings).emotions or {}
        explained = self._facs.read(frame, pose, time, settings)
        logits = np.log([seen[emotion] + 1e-9 for emotion in EMOTIONS])
        probabilities = softmax(logits + explained.features @ self._weights + self._bias)
        emotions = dict(zip(EMOTIONS, probabilities.tolist(), strict=True))
        return replace(explained, valence=group_by_valence(emotions), emotions=emotions)

    def calibrate(self) -> None:
        self._cccnn.calibrate()
        self._facs.calibrate()


class CombinedRecognizer:
    def __init__(self, cccnn: CccnnRecognizer, facs: FacsRecognizer) -> None:
        if cccnn.network.classes != EMOTIONS:
            raise UserError("the recognizer 'both' needs a model with the eight basic emotions")
        self._cccnn, self._facs = cccnn, facs
        table = read_yaml(MODELS / "both.yaml", WEIGHTS_VERSION)
        self._weights = np.array([table["weights"][unit] for unit in ACTION_UNITS])
        self._bias = np.array(table["bias"])

    def new_reader(self) -> CombinedReader:
        readers = self._cccnn.new_reader(), self._facs.new_reader()
        return CombinedReader(*readers, self._weights, self._bias)
