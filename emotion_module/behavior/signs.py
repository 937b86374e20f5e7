"""Between a recogniser's probabilities and the three signs that the rule weighs."""

import math
from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from emotion_module.behavior.policy import Policy, Signs
from emotion_module.labels import VALENCE_OF, group_by_valence
from emotion_module.results import Reading

VALENCE_OF_SIGN = ("positive", "positive", "negative")
SIGN_OF = {
    **{name: 2 for name, valence in VALENCE_OF.items() if valence == "negative"},
    **{"positive": 0, "happiness": 0, "surprise": 1},
}
TINY = 1e-7


class Bounds(NamedTuple):
    """A sign counts once it passes either."""

    above_rest: float
    ceiling: float


def log_odds(probability: float) -> float:
    return math.log((probability + TINY) / (max(1 - probability, 0) + TINY))


# At its threshold, a sign is reported with the probability that `confidence` asks by default.
AT_THRESHOLD = log_odds(Policy.confidence)
NO_REST = Signs(AT_THRESHOLD, AT_THRESHOLD, AT_THRESHOLD)  # these leave probabilities as they are


def _shares(reading: Reading) -> Signs:
    emotions, valence = reading.emotions, reading.valence
    surprise = emotions["surprise"] if emotions else 0.0
    return Signs(
        emotions["happiness"] if emotions else valence["positive"], surprise, valence["negative"]
    )


def signs_of(reading: Reading) -> Signs:
    """Each against all else, so that a strong frown cannot raise the odds of a smile."""
    return Signs(*map(log_odds, _shares(reading)))


def probabilities(signs: Iterable[float], thresholds: Iterable[float]) -> list[float]:
    """Of each sign, once its threshold is counted. What they leave of 1 is neutral's."""
    odds = [math.exp(x - limit + AT_THRESHOLD) for x, limit in zip(signs, thresholds, strict=True)]
    total = 1 + sum(odds)
    return [value / total for value in odds]


def folded(reading: Reading, chances: list[float]) -> Reading:
    """The reading with its signs at these probabilities. A sign's emotions keep their ratio."""
    shares, classes = _shares(reading), reading.emotions or reading.valence
    gains = [
        chance / share if share else 0.0 for chance, share in zip(chances, shares, strict=True)
    ]
    values = {
        name: p * gains[SIGN_OF[name]] if name in SIGN_OF else 0.0 for name, p in classes.items()
    }
    values["neutral"] = max(1 - sum(values.values()), 0.0)
    return replace(reading, valence=group_by_valence(values), emotions=reading.emotions and values)
