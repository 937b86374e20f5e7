"""All that is known of one person, and what their face is taken to say."""

import math
from collections import deque
from typing import NamedTuple

from emotion_module.behavior.blinks import Blinks
from emotion_module.behavior.policy import Policy, Signs
from emotion_module.behavior.rest import Rest
from emotion_module.behavior.signs import NO_REST, folded, probabilities, signs_of
from emotion_module.behavior.steadier import Steadier, confident_label, emotion_behind
from emotion_module.core.timeline import Moment
from emotion_module.results import Reading


class Sight(NamedTuple):
    """One face in one frame."""

    id: int
    size: float  # in any unit; the larger face is the nearer
    reading: Reading
    mouth_moves: float = 0.0  # as in speech; a probability
    obscured: bool = False  # something is passing before it, or it may be someone else's
    readable: bool = True
    facing: bool = True
    head: tuple[float, float] = (0.0, 0.0)  # yaw and pitch, in degrees
    speed: float = 0.0  # across the image, in face sizes a second
    in_doubt: bool = False  # it may be someone else's


class Verdict(NamedTuple):
    reading: Reading  # with the person's thresholds folded in
    label: str = "neutral"
    emotion: str | None = None
    speaking: bool = False
    blinked: bool = False  # just now


def judge_still(sight: Sight, policy: Policy) -> Verdict:
    """With no rest to compare it with, a lone face keeps the recogniser's own probabilities."""
    reading = sight.reading
    label = confident_label(reading.valence, policy.confidence) if sight.readable else "neutral"
    return Verdict(reading, label, emotion_behind(label, reading.emotions))


class Person:
    def __init__(self, sight: Sight, moment: Moment, policy: Policy) -> None:
        self.rest = Rest()
        self._arrive(sight, moment, policy)

    def _arrive(self, sight: Sight, moment: Moment, policy: Policy) -> None:
        self._arrived = self._last_seen = moment.now
        self._last_clear = -math.inf
        self._steadier = Steadier(policy)
        self._blinks = Blinks()
        self._settled: tuple[Sight, Policy] | None = None
        self._repeats = 0  # of the settled sight, not yet taken in
        self._mouth_moves: deque[bool] = deque()
        self.verdict = Verdict(sight.reading)

    def calibrate(self) -> None:
        self.rest, self._settled, self._repeats = Rest.on_demand(), None, 0

    def see(self, sight: Sight, moment: Moment, policy: Policy, only_frame: bool) -> Verdict:
        """With `only_frame`, no more frames may come, so this one must be enough.

        The very same `sight` as last time means that the face was not looked at again.
        """
        now, period = moment
        if now - self._last_seen - period > policy.linger:  # their last label is out of date
            self._arrive(sight, moment, policy)
        if self._settled and self._settled[0] is sight and self._settled[1] is policy:
            self._last_seen = self._last_clear = now
            self._repeats += 1
            return self.verdict
        if self._settled and self._repeats:
            self._take_in(self._settled[0], self._repeats, period, policy)
        self._last_seen, self._repeats = now, 0
        if is_clear := sight.readable and not sight.obscured:
            self._last_clear = now
        in_grace = 0 < now - self._last_clear < policy.grace
        can_read = sight.readable and not in_grace
        steadier, reading = self._steadier, sight.reading
        if can_read:
            signs = self._take_in(sight, 1, period, policy, only_frame)
        else:
            self._mouth_moves.append(False)
            steadier.add_vote(steadier.label if in_grace else "neutral")
        speaking = self._is_speaking(period, policy)
        is_calm = not speaking and now - self._arrived >= policy.newcomer
        strictness = policy.silent if is_calm else policy.speaking
        if can_read:
            doubt = (
                policy.per_degree * self.rest.turn_to(sight.head) + policy.per_speed * sight.speed
            )
            thresholds = steadier.thresholds(
                signs, self.rest.bounds(strictness, doubt, policy), policy
            )
            if policy.baseline:
                reading = folded(reading, probabilities(signs, thresholds))
        else:
            reading = self.verdict.reading if in_grace else folded(reading, [0.0, 0.0, 0.0])
            thresholds = list(NO_REST)
        steadier.decide(thresholds, strictness.window, moment, policy)
        emotion = steadier.emotion or emotion_behind(steadier.label, reading.emotions)
        units = sight.reading.unit_intensities
        blinked = bool(units and can_read and self._blinks.has_ended(units["AU45"], now, policy))
        self.verdict = Verdict(reading, steadier.label, emotion, speaking, blinked)
        # More of a reading that agrees with the label decides nothing, so it can be counted later.
        agrees = confident_label(reading.valence, policy.confidence) == steadier.label
        self._settled = (sight, policy) if agrees and is_clear and not blinked else None
        return self.verdict

    def _take_in(
        self, sight: Sight, frames: int, period: float, policy: Policy, as_if_always: bool = False
    ) -> Signs:
        signs = signs_of(sight.reading)
        self._mouth_moves.extend([sight.mouth_moves > policy.speech_confidence] * frames)
        self.rest.learn(signs, sight.head, frames, period, policy)
        self._steadier.add(signs, None if as_if_always else frames)
        self._steadier.smooth(sight.reading.emotions or {}, frames * period, policy)
        return signs

    def _is_speaking(self, period: float, policy: Policy) -> bool:
        frames = max(round(policy.speech_span / period), 1)
        while len(self._mouth_moves) > frames:
            self._mouth_moves.popleft()
        # A newcomer who is talking need not be watched for the whole span.
        watched = max(len(self._mouth_moves), frames / 2)
        return self._mouth_moves.count(True) > max(policy.speech_share * watched, 1)
