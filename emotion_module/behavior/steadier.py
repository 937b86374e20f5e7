"""Turns one person's noisy signs into a label that is prompt and does not flicker."""

import math
from collections import deque
from collections.abc import Mapping, Sequence
from itertools import islice

from emotion_module.behavior.hold import SLACK, Hold
from emotion_module.behavior.policy import Policy, Signs
from emotion_module.behavior.signs import VALENCE_OF_SIGN, Bounds, probabilities
from emotion_module.core.filters import blend_share
from emotion_module.core.timeline import SHORTEST_PERIOD, Moment
from emotion_module.labels import VALENCE_OF, most_probable

FEWEST_FRAMES = 2  # one frame never decides, however slow the camera
SURE = 50.0  # log-odds that no threshold matters to


def confident_label(valence: Mapping[str, float], confidence: float) -> str:
    """An unsure reading is neutral."""
    best = most_probable(valence)
    return best if valence[best] >= confidence else "neutral"


def emotion_behind(label: str, emotions: Mapping[str, float] | None) -> str | None:
    return (
        most_probable({e: p for e, p in emotions.items() if VALENCE_OF[e] == label})
        if emotions
        else None
    )


class Steadier:
    """A label is taken when most of the last window shows it, and let go when half does not."""

    def __init__(self, policy: Policy) -> None:
        longest = math.ceil(max(policy.silent.window, policy.speaking.window) / SHORTEST_PERIOD)
        self._recent: deque[Sequence[float]] = deque([(-SURE,) * 3] * longest, longest)
        self._held: Hold[tuple[str, str | None]] = Hold(("neutral", None))
        self._emotions: dict[str, float] = {}
        self._passed_ceiling = [False for _ in Signs._fields]  # since the label was taken

    @property
    def label(self) -> str:
        return self._held.value[0]

    @property
    def emotion(self) -> str | None:
        return self._held.value[1] or emotion_behind(self.label, self._emotions)

    def add(self, signs: Signs, frames: int | None) -> None:
        """With no count of `frames`, as if they had always been so."""
        self._recent.extendleft([signs] * (frames or len(self._recent)))

    def add_vote(self, label: str) -> None:
        """In place of a frame that cannot be read."""
        self._recent.appendleft([SURE if v == label else -SURE for v in VALENCE_OF_SIGN])

    def smooth(self, emotions: Mapping[str, float], period: float, policy: Policy) -> None:
        share, before = blend_share(period, policy.emotion_smoothing), self._emotions or emotions
        self._emotions = {e: before[e] + share * (p - before[e]) for e, p in emotions.items()}

    def thresholds(self, signs: Signs, bounds: Sequence[Bounds], policy: Policy) -> list[float]:
        """For this frame. The signs of the label that is held get lower ones."""
        thresholds, label = [], self.label
        for sign, (above_rest, ceiling) in enumerate(bounds):
            is_held = VALENCE_OF_SIGN[sign] == label
            # Only what has passed the ceiling may stay for ever; the rest catches up with all else.
            has_passed = is_held and (self._passed_ceiling[sign] or signs[sign] > ceiling)
            self._passed_ceiling[sign] = has_passed
            thresholds.append(
                min(above_rest - policy.let_go * is_held, ceiling - policy.let_go * has_passed)
            )
        return thresholds

    def decide(
        self, thresholds: Sequence[float], window: float, moment: Moment, policy: Policy
    ) -> None:
        # Counted in frames at the usual rate, so that a stall is no evidence.
        count = max(math.ceil(window / moment.period - SLACK), FEWEST_FRAMES)
        evidence = [
            sorted(values)[int(count * (0.5 if valence == self.label else policy.percentile))]
            for values, valence in zip(
                zip(*islice(self._recent, count), strict=True), VALENCE_OF_SIGN, strict=True
            )
        ]
        happiness, surprise, negative = chances = probabilities(evidence, thresholds)
        valence = {
            "positive": happiness + surprise,
            "negative": negative,
            "neutral": 1 - sum(chances),
        }
        label = confident_label(valence, policy.confidence)
        wanted = (label, self._emotion_for(label, policy))
        self._held.offer(wanted, moment.now, self.label == "neutral", policy)

    def _emotion_for(self, label: str, policy: Policy) -> str | None:
        if label == "neutral":
            return None
        best, kept = emotion_behind(label, self._emotions), self._held.value[1]
        if best and kept and label == self.label:
            is_beaten = self._emotions[best] > policy.emotion_margin * self._emotions[kept]
            return best if is_beaten else kept
        return best
