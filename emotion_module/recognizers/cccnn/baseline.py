"""Reads a face against that person's own rest."""

from typing import NamedTuple

import numpy as np

from emotion_module.core.arrays import Array, softmax
from emotion_module.core.filters import blend_share
from emotion_module.labels import EMOTIONS, VALENCE_OF
from emotion_module.recognizers.resting import RestingFace

# Talking moves the log-odds for a moment, and a faint expression holds them. So the lasting part
# of a change counts extra: it rises slowly, and falls as soon as the face comes back.
RISE_SECONDS, FALL_SECONDS, LASTING_LIMIT = 0.4, 0.15, 3.0
# Above these, a face is expressing something whoever it belongs to, and is never taken for rest.
CLEAR = {"positive": 0.8, "negative": 0.65}
CLEAR_SECONDS = 0.4
CLEAR_UNTIL_NEUTRAL = 0.55  # so that one which wavers is not absorbed a dip at a time
AT_REST = 0.6
# A face that is this neutral by itself, and this much less happy than its rest, has relaxed.
RELAXED_NEUTRAL, RELAXED_BY = 0.8, 1.2
# A talker's smile swings from syllable to syllable, so their fall must be this many swings more.
RELAXED_SPREADS = 6.0
SYLLABLE_SECONDS, TALK_SECONDS, MAX_SWING = 0.15, 2.0, 1.5
# To frown at a calm face is the worst mistake, so a negative emotion must show a little by itself.
_MAX_SHIFT = np.array([5.5 if VALENCE_OF[e] == "negative" else np.inf for e in EMOTIONS])
_HAPPINESS = EMOTIONS.index("happiness")
# The nearer an emotion's log-odds come to this, the less a learned rest may take from them.
UNMISTAKABLE, UNMISTAKABLE_SLOPE = 3.0, 2.0


class BaselineModel(NamedTuple):
    """log-odds = typical_rest + change + gain * lasting change, for each emotion."""

    typical_rest: Array
    gain: Array


class Baseline:
    def __init__(self, model: BaselineModel) -> None:
        self._model = model
        self._rest = RestingFace()
        self._lasting = np.zeros(len(EMOTIONS))
        self._recent: dict[str, float] = {}
        self._expressing = False
        self._smile, self._talk_spread = 0.0, 0.0

    def calibrate(self) -> None:
        self._rest.calibrate()
        self._lasting[:] = 0

    def correct(self, logits: Array, elapsed: float) -> Array:
        if self._rest.mean is None:
            return logits
        odds = log_odds(logits)
        if self._has_relaxed(odds):  # the stored rest was a smile, and is being replaced
            self._lasting[:] = 0
            return logits
        change = odds - self._rest.mean
        self._lasting = next_lasting(self._lasting, change, elapsed)
        shift = self._model.typical_rest - self._rest.mean + self._model.gain * self._lasting
        if not self._rest.on_demand:
            shift = np.maximum(shift, np.minimum(odds - UNMISTAKABLE, 0) * UNMISTAKABLE_SLOPE)
        return logits + self._rest.trust * np.minimum(shift, _MAX_SHIFT)

    def learn(
        self, logits: Array, alone: dict[str, float], corrected: dict[str, float], elapsed: float
    ) -> None:
        """`alone` and `corrected` are this frame's valences, before and after `correct`."""
        odds, clear = log_odds(logits), self._is_clear(alone, elapsed)
        self._follow_swings(float(odds[_HAPPINESS]), elapsed)
        at_rest, relaxed = corrected["neutral"] > AT_REST, self._has_relaxed(odds)
        self._rest.observe(odds, elapsed, self._recent["neutral"], clear, at_rest, relaxed)

    def _is_clear(self, alone: dict[str, float], elapsed: float) -> bool:
        share = blend_share(elapsed, CLEAR_SECONDS)
        for name, probability in alone.items():
            recent = self._recent.get(name, probability)
            self._recent[name] = recent + share * (probability - recent)
        self._expressing = any(self._recent[name] > limit for name, limit in CLEAR.items()) or (
            self._expressing and self._recent["neutral"] < CLEAR_UNTIL_NEUTRAL
        )
        return self._expressing or any(alone[name] > limit for name, limit in CLEAR.items())

    def _follow_swings(self, smile: float, elapsed: float) -> None:
        share = blend_share(elapsed, SYLLABLE_SECONDS) if elapsed else 1.0
        self._smile += share * (smile - self._smile)
        swing = min(abs(smile - self._smile), MAX_SWING)
        self._talk_spread += blend_share(elapsed, TALK_SECONDS) * (swing - self._talk_spread)

    def _has_relaxed(self, odds: Array) -> bool:
        rest = self._rest.mean
        margin = RELAXED_BY + RELAXED_SPREADS * self._talk_spread
        fell = rest is not None and rest[_HAPPINESS] - odds[_HAPPINESS] > margin
        return bool(fell and not self._rest.on_demand and softmax(odds)[0] > RELAXED_NEUTRAL)


def next_lasting(lasting: Array, change: Array, elapsed: float) -> Array:
    gap = np.minimum(np.maximum(change, -LASTING_LIMIT), LASTING_LIMIT) - lasting
    rise, fall = blend_share(elapsed, RISE_SECONDS), blend_share(elapsed, FALL_SECONDS)
    return lasting + np.minimum(rise * gap, fall * gap)


def log_odds(logits: Array) -> Array:
    """Of each emotion against neutral, which comes first."""
    return logits - logits[..., :1]
