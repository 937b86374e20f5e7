"""The CCCNN as a recogniser."""

from pathlib import Path

from emotion_module.core.arrays import Image, softmax
from emotion_module.labels import EMOTIONS, group_by_valence
from emotion_module.recognizers.cccnn.network import InputBuffer, Network
from emotion_module.results import Reading
from emotion_module.vision.pose import Head, Pose

SOFTENING = 0.4  # of log-odds, so that a broad smile still differs from a plain one


def _softened(probabilities: dict[str, float]) -> float:
    """The strength of a smile, for a model that has no output for it."""
    happy = probabilities.get("happiness", probabilities.get("positive", 0.0))
    return happy**SOFTENING / (happy**SOFTENING + max(1 - happy, 0.0) ** SOFTENING)


class CccnnReader:
    def __init__(self, network: Network) -> None:
        self._network = network
        self._buffer = InputBuffer(network.inputs)

    def read(self, frame: Image, pose: Pose, time: float, head: Head) -> Reading:
        classes = self._network.classes
        logits, hidden, extras = self._network.run(self._buffer.push(frame, pose, time))
        probabilities = dict(zip(classes, softmax(logits).tolist(), strict=True))
        emotions = probabilities if classes == EMOTIONS else None
        valence = group_by_valence(probabilities)
        smile = extras["smile"] if "smile" in extras else _softened(probabilities)
        return Reading(valence, emotions, features=hidden, smile=smile, speech=extras.get("speech"))

    def note(self, frame: Image, pose: Pose, time: float) -> None:
        self._buffer.keep(frame, pose, time)


class CccnnRecognizer:
    def __init__(self, path: Path) -> None:
        self._network = Network(path)
        self.steadiness = float("speech" in self._network.extras)  # the same training teaches both

    def new_reader(self) -> CccnnReader:
        return CccnnReader(self._network)
