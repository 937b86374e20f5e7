"""Adapts a recogniser's last layer to new data: the learning step of protocols and fine-tuning."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from emotion_module.core.arrays import Array, softmax
from emotion_module.errors import UserError
from emotion_module.evaluation.observe import Observed
from emotion_module.labels import VALENCE_OF

FRAMES_PER_CLIP = 12
MAX_ROWS = 20_000
STEPS = 300
# Holds the layer near the one it started as. A small set of people is otherwise memorised.
PULL = 0.03
# With strangers to protect: the cost of their logits' mean squared change, and the share of PULL
# that is then still needed.
STRANGER_PULL, OWN_PULL = 0.4, 0.1


def _frames(seen: Observed) -> tuple[tuple[str, ...], Array, Array]:
    """The classes, and the features and log-probabilities of frames spread over the sample."""
    faces = seen.faces[:: max(len(seen.faces) // FRAMES_PER_CLIP, 1)]
    probabilities = [face.emotions or face.valence for face in faces]
    logits = np.log([[p + 1e-9 for p in frame.values()] for frame in probabilities])
    return tuple(probabilities[0]), np.array([face.features for face in faces]), logits


@dataclass(frozen=True)
class Correction:
    """What to add to the logits: features @ weights + bias."""

    weights: Array
    bias: Array

    @classmethod
    def fit(
        cls, observed: Sequence[Observed], margin: float = 0.0, strangers: Array | None = None
    ) -> Self:
        """Softmax regression in which every valence weighs the same.

        An expression must win by `margin`, in log-odds. `strangers` holds the second moments
        of other people's features, with a 1 appended; their answers are then changed little.
        """
        usable = [seen for seen in observed if seen.faces]
        counts = Counter(VALENCE_OF[seen.sample.label] for seen in usable)
        if len(counts) < 2:
            raise UserError(
                "too few clips: those left to learn from must show at least two valences"
            )
        rows: list[tuple[Array, ...]] = []
        for seen in usable[:: len(usable) // MAX_ROWS + 1]:
            classes, features, logits = _frames(seen)
            label = seen.sample.label
            # A valence label is satisfied by any of its emotions.
            wanted = [
                c == label if label in classes else VALENCE_OF[c] == VALENCE_OF[label]
                for c in classes
            ]
            logits = logits - margin * (label != "neutral") * np.array(wanted)
            weight = 1 / len(features) / counts[VALENCE_OF[label]]
            rows += [
                (f, g, np.array(wanted), np.array(weight))
                for f, g in zip(features, logits, strict=True)
            ]
        features, logits, wanted_mask, weights = map(np.array, zip(*rows, strict=True))
        mean = features.mean(axis=0)
        scale = np.sqrt(features.var(axis=0).mean()) + 1e-6
        # From features with a 1 appended to standardised ones, and so from their layer to ours.
        to_inputs = np.diag([*[1 / scale] * len(mean), 1.0])
        to_inputs[-1, :-1] = -mean / scale
        inputs = np.column_stack((features, np.ones(len(features)))) @ to_inputs
        penalty = PULL * np.eye(len(to_inputs))
        if strangers is not None:
            penalty = OWN_PULL * penalty + STRANGER_PULL * to_inputs.T @ strangers @ to_inputs
        layer = to_inputs @ _descend(inputs, logits, wanted_mask, weights / weights.sum(), penalty)
        return cls(layer[:-1], layer[-1])

    def apply(self, seen: Observed) -> dict[str, float]:
        """The sample's mean corrected probabilities."""
        classes, features, logits = _frames(seen)
        corrected = softmax(logits + features @ self.weights + self.bias).mean(axis=0)
        return dict(zip(classes, corrected.tolist(), strict=True))


def _descend(inputs: Array, logits: Array, wanted: Array, weights: Array, penalty: Array) -> Array:
    """Bound optimisation: half the inputs' covariance bounds the loss's curvature."""
    weighted = inputs.T * weights
    step = np.linalg.inv(weighted @ inputs / 2 + penalty)
    layer = np.zeros((inputs.shape[1], logits.shape[1]))
    for _ in range(STEPS):
        scores = logits + inputs @ layer
        error = softmax(scores) - softmax(np.where(wanted, scores, -np.inf))
        change = step @ (weighted @ error + penalty @ layer)
        layer -= change
        if np.abs(change).max() < 1e-4:
            break
    return layer
