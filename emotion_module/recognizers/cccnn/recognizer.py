"""The CCCNN as a recogniser."""

from pathlib import Path

from emotion_module.core.arrays import Image, softmax
from emotion_module.labels import EMOTIONS, group_by_valence
from emotion_module.recognizers.cccnn.network import InputBuffer, Network
from emotion_module.results import Reading
from emotion_module.vision.pose import Pose


class CccnnReader:
    def __init__(self, network: Network) -> None:
        self._network = network
        self._buffer = InputBuffer(network.inputs)

    def read(self, frame: Image, pose: Pose, time: float) -> Reading:
        classes = self._network.classes
        logits, hidden = self._network.run(self._buffer.push(frame, pose, time))
        probabilities = dict(zip(classes, softmax(logits).tolist(), strict=True))
        emotions = probabilities if classes == EMOTIONS else None
        return Reading(group_by_valence(probabilities), emotions, features=hidden)


class CccnnRecognizer:
    def __init__(self, path: Path) -> None:
        self._network = Network(path)

    def new_reader(self) -> CccnnReader:
        return CccnnReader(self._network)
