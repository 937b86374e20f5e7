"""Turns one person's noisy probabilities into a decision that is prompt and does not flicker."""

from collections.abc import Mapping

from emotion_module.core.filters import blend_share
from emotion_module.labels import VALENCE_OF, VALENCES, most_probable

# Seconds of certainty that a change needs; a less sure reading takes longer in proportion.
# Speech makes brief shapes like surprise and anger, but seldom like a smile.
SMILE_EVIDENCE, OTHER_EVIDENCE = 0.09, 0.25
# A label is let go once its probability falls below this share of the confidence that took it.
RELEASE_SHARE = 0.65
RELEASE_EVIDENCE = 0.2
MIN_HOLD, MIN_NEUTRAL_HOLD = 0.5, 0.3
MAX_STEP = 0.1  # one frame is never worth more seconds of evidence than this...
SLOW_CAMERA_STEP = 0.3  # ...unless frames come slower than this, when there is no more to wait for
EMOTION_SECONDS = 0.3
EMOTION_MARGIN = 1.5


def confident_label(valence: Mapping[str, float], confidence: float) -> str:
    """An unsure reading is neutral."""
    best = most_probable(valence)
    return best if valence[best] >= confidence else "neutral"


class Steadier:
    def __init__(self, label: str = "neutral") -> None:
        self.label = label
        self.emotion: str | None = None  # the basic emotion behind the label
        self._evidence = dict.fromkeys(VALENCES, 0.0)
        self._emotions: dict[str, float] = {}
        self._held = MIN_HOLD

    def update(
        self,
        valence: Mapping[str, float],
        emotions: Mapping[str, float] | None,
        elapsed: float,
        confidence: float,
    ) -> None:
        self._held += elapsed
        step = elapsed if elapsed > SLOW_CAMERA_STEP else min(elapsed, MAX_STEP)
        for label in VALENCES:
            if label != self.label:
                rate = self._rate(label, valence, emotions, confidence)
                self._evidence[label] = min(max(self._evidence[label] + rate * step, 0.0), 1.0)
        ready = [label for label in VALENCES if self._evidence[label] >= 1]
        if ready and self._held >= (MIN_NEUTRAL_HOLD if self.label == "neutral" else MIN_HOLD):
            self.label, self._held = max(ready, key=valence.__getitem__), 0.0
            self._evidence = dict.fromkeys(VALENCES, 0.0)
        if emotions:
            self._steady_emotion(emotions, elapsed)

    def _rate(
        self,
        label: str,
        valence: Mapping[str, float],
        emotions: Mapping[str, float] | None,
        confidence: float,
    ) -> float:
        """Evidence per second for a change to `label`; 1 in all makes the change."""
        if label == "neutral":
            release = RELEASE_SHARE * confidence
            rate = (release - valence[self.label]) / release / RELEASE_EVIDENCE
            # With the opposite label on its way, give it time to come with no neutral between.
            return rate / 2 if confident_label(valence, confidence) != "neutral" else rate
        smiling = label == "positive" and (
            not emotions or emotions["happiness"] >= emotions["surprise"]
        )
        needed = SMILE_EVIDENCE if smiling else OTHER_EVIDENCE
        return (valence[label] - confidence) / (1 - confidence) / needed

    def _steady_emotion(self, emotions: Mapping[str, float], elapsed: float) -> None:
        share = blend_share(elapsed, EMOTION_SECONDS)
        for name, probability in emotions.items():
            smoothed = self._emotions.get(name, probability)
            self._emotions[name] = smoothed + share * (probability - smoothed)
        within = {name: p for name, p in self._emotions.items() if VALENCE_OF[name] == self.label}
        best = most_probable(within)
        if self.emotion not in within:
            self.emotion = best
        elif self._held >= MIN_HOLD and within[best] > EMOTION_MARGIN * within[self.emotion]:
            self.emotion, self._held = best, 0.0
