"""The CCCNN as a recogniser: probabilities for each face, set against that person's own rest."""

from pathlib import Path

from emotion_module.config.settings import Settings
from emotion_module.core.arrays import Array, Image, softmax
from emotion_module.errors import UserError
from emotion_module.labels import EMOTIONS, group_by_valence
from emotion_module.recognizers.cccnn.baseline import Baseline
from emotion_module.recognizers.cccnn.network import InputBuffer, Network
from emotion_module.results import Reading
from emotion_module.vision.pose import Pose


def _reading(classes: tuple[str, ...], logits: Array, hidden: Array) -> Reading:
    probabilities = dict(zip(classes, softmax(logits).tolist(), strict=True))
    emotions = probabilities if classes == EMOTIONS else None
    return Reading(group_by_valence(probabilities), emotions, features=hidden)


class CccnnReader:
    def __init__(self, network: Network) -> None:
        self._network = network
        self._buffer = InputBuffer(network.inputs)
        self._baseline = Baseline(network.baseline) if network.baseline else None
        self._time: float | None = None

    def read(self, frame: Image, pose: Pose, time: float, settings: Settings) -> Reading:
        elapsed, self._time = 0.0 if self._time is None else time - self._time, time
        classes = self._network.classes
        logits, hidden = self._network.run(self._buffer.push(frame, pose, time))
        alone = _reading(classes, logits, hidden)
        if not (self._baseline and settings.baseline):
            return alone
        reading = _reading(classes, self._baseline.correct(logits, elapsed), hidden)
        self._baseline.learn(logits, alone.valence, reading.valence, elapsed)
        return reading

    def calibrate(self) -> None:
        if not self._baseline:
            raise UserError("this model has no resting baseline")
        self._baseline.calibrate()


class CccnnRecognizer:
    def __init__(self, path: Path) -> None:
        self.network = Network(path)

    def new_reader(self) -> CccnnReader:
        return CccnnReader(self.network)
