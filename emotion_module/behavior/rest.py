"""A person's resting face, and the bounds that follow from it."""

import math

from emotion_module.behavior.policy import Policy, Signs, Strictness
from emotion_module.behavior.signs import AT_THRESHOLD, Bounds
from emotion_module.core.filters import LowPass, Percentiles


def _unsuppressed(signs: Signs, hiding: float) -> Signs:
    """Even a polite smile hides how stern a face is at rest, and a frown how cheerful.

    What is hidden counts as high, so that relaxing is never a rise.
    """
    happiness, surprise, negative = signs
    return Signs(
        math.inf if negative > hiding else happiness,
        surprise,
        math.inf if happiness > hiding else negative,
    )


class Rest:
    """A low percentile of each sign over the last `rest_span` seconds, whatever the robot shows."""

    def __init__(self) -> None:
        self._signs = [Percentiles() for _ in Signs._fields]
        self._head: list[LowPass] = []  # the direction in which this rest was seen
        self._calibrated_for: float | None = None  # seconds, if this rest was asked for

    @classmethod
    def on_demand(cls) -> "Rest":
        """Takes the coming moments as rest, whatever they show, and then keeps it."""
        rest = cls()
        rest._calibrated_for = 0.0
        return rest

    def learn(
        self, signs: Signs, head: tuple[float, float], frames: int, period: float, policy: Policy
    ) -> None:
        if self._calibrated_for is None:
            signs = _unsuppressed(signs, policy.hiding)
        elif self._calibrated_for < policy.calibration:
            self._calibrated_for += frames * period
        else:
            return
        self._head = self._head or [LowPass(policy.rest_span / 2, angle) for angle in head]
        for usual, angle in zip(self._head, head, strict=True):
            usual.update(angle, frames * period)
        keep = max(round(policy.rest_span / period), 1)
        for history, value in zip(self._signs, signs, strict=True):
            for _ in range(frames):
                history.add(value, keep)

    def turn_to(self, head: tuple[float, float]) -> float:
        return math.dist(head, [usual.value for usual in self._head])

    def bounds(self, strictness: Strictness, doubt: float, policy: Policy) -> list[Bounds]:
        """Each sign's. `doubt` adds to the rise."""
        if not policy.baseline:
            return [Bounds(AT_THRESHOLD, math.inf)] * len(self._signs)
        bounds, wariness = [], (1 - policy.steadiness) * policy.wariness
        for history, rise, floor, ceiling in zip(self._signs, *strictness[1:], strict=True):
            rest = history.at(policy.percentile)
            if self._calibrated_for is not None:  # the user has said that this is no expression
                ceiling = max(ceiling, rest + 2 * policy.let_go)
            bounds.append(Bounds(max(rest + rise + doubt, floor) + wariness, ceiling + wariness))
        return bounds
