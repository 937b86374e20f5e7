"""The CCCNN as a recogniser: probabilities for each face, set against that person's own rest."""

from pathlib import Path

from emotion_module.arrays import Array, Image, softmax
from emotion_module.cccnn.network import InputBuffer, Network
from emotion_module.labels import EMOTIONS, group_by_valence
from emotion_module.resting import RestingFace
from emotion_module.results import Reading
from emotion_module.settings import Settings
from emotion_module.vision.pose import Pose

# Above these, a face is expressing something whoever it belongs to, and is never taken for rest.
CLEAR_POSITIVE, CLEAR_NEGATIVE = 0.5, 0.65
AT_REST = 0.7


def _reading(classes: tuple[str, ...], logits: Array, hidden: Array) -> Reading:
    probabilities = dict(zip(classes, softmax(logits).tolist(), strict=True))
    emotions = probabilities if classes == EMOTIONS else None
    return Reading(group_by_valence(probabilities), emotions, features=hidden)


class CccnnReader:
    def __init__(self, network: Network) -> None:
        self._network = network
        self._buffer = InputBuffer(network.inputs)
        self._rest = RestingFace()
        self._time: float | None = None

    def read(self, frame: Image, pose: Pose, time: float, settings: Settings) -> Reading:
        elapsed, self._time = 0.0 if self._time is None else time - self._time, time
        logits, hidden, *terms = self._network.run(self._buffer.push(frame, pose, time))
        reading = alone = _reading(self._network.classes, logits, hidden)
        if terms and settings.baseline:
            (relative, as_rest), rest = terms, self._rest
            if rest.mean is not None:
                logits = logits + rest.trust * (relative - rest.mean)
                reading = _reading(self._network.classes, logits, hidden)
            valence = alone.valence
            clear = valence["positive"] > CLEAR_POSITIVE or valence["negative"] > CLEAR_NEGATIVE
            at_rest = reading.valence["neutral"] > AT_REST
            rest.observe(as_rest, elapsed, valence["neutral"], clear, at_rest)
        return reading

    def calibrate(self) -> None:
        self._rest.calibrate()


class CccnnRecognizer:
    def __init__(self, path: Path) -> None:
        self.network = Network(path)

    def new_reader(self) -> CccnnReader:
        return CccnnReader(self.network)

    def read_still(self, image: Image, pose: Pose, settings: Settings) -> Reading:
        return self.new_reader().read(image, pose, 0.0, settings)
