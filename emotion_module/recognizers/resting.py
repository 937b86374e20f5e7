"""A person's resting face, learned while they are followed."""

from emotion_module.core.arrays import Array
from emotion_module.core.filters import blend_share

LEARN_SECONDS = 1.5
TRUST_SECONDS = 0.6  # of rest, after which the baseline counts in full
DRIFT_SECONDS = 20.0
RELAX_SECONDS = 1.0
# How much more neutral than the stored rest a face must look to replace it quickly.
RELAX_MARGIN = 0.15


class RestingFace:
    """The mean of some measures over the moments when a face shows no clear expression."""

    def __init__(self) -> None:
        self.mean: Array | None = None
        self._seconds = 0.0
        self._neutrality = 0.0
        self.on_demand = False

    @property
    def trust(self) -> float:
        return min(self._seconds / TRUST_SECONDS, 1.0)

    def calibrate(self) -> None:
        """Takes the coming moments as rest, whatever they show, and then keeps it."""
        self.mean, self._seconds, self.on_demand = None, 0.0, True

    def observe(
        self,
        measures: Array,
        elapsed: float,
        neutrality: float,
        clear: bool,
        at_rest: bool,
        relaxed: bool = False,
    ) -> None:
        """`neutrality` and `clear` judge the face alone; `at_rest` judges it against this rest."""
        elapsed = min(elapsed, 0.2)
        learning = self._seconds < LEARN_SECONDS
        if elapsed <= 0 or (not learning if self.on_demand else clear):
            return
        if learning:
            self._seconds += elapsed
            share = elapsed / self._seconds
        elif relaxed or neutrality > self._neutrality + RELAX_MARGIN:
            share = blend_share(elapsed, RELAX_SECONDS)  # they arrived with a faint expression
        elif at_rest:
            share = blend_share(elapsed, DRIFT_SECONDS)
        else:
            return
        self.mean = measures if self.mean is None else self.mean + share * (measures - self.mean)
        self._neutrality += share * (neutrality - self._neutrality)
