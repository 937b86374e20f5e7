"""Input filter, habituation, competition between units, and the emotion layer.

    input        dS/dt = -a S + a K I
    habituation  dg/dt = E (1 - g) - F S g
    competition  dx_i/dt = -A x_i + (B - x_i) (S_i g_i + f(x_i)) - x_i sum_j f(x_j)
    emotions     the same equation, fed by max(prototypes @ max(x - quiet, 0), 0); all oppose

with f(x) = x^2 / (D + x^2). Time is the paper's: seconds multiplied by the time scale.
"""

import math

import numpy as np

from emotion_module.core.arrays import Array

A, B, D, E, F = 0.3, 1.0, 5.0, 0.04, 0.08
INPUT_RATE = 0.8  # a
MAX_STEP = 0.4
MAX_STEPS = 100  # across a long gap the steps grow, which is stable


def signal(x: Array) -> Array:
    squared = x * x
    return squared / (D + squared)


def _compete(x: Array, drive: Array, opposition: Array, step: float) -> Array:
    """Exact for constant rates, so x stays in 0..B whatever the step."""
    feedback = signal(x)
    excitation = drive + feedback
    rate = A + excitation + opposition @ feedback
    settled = B * excitation / rate
    return settled + (x - settled) * np.exp(-rate * step)


class Dynamics:
    def __init__(self, opposition: Array, prototypes: Array, quiet: Array | float = 0.0) -> None:
        """`opposition` is units x units, 1 where two oppose; `prototypes` is emotions x units."""
        self._opposition, self._prototypes, self._quiet = opposition, prototypes, quiet
        emotions, units = prototypes.shape
        self._rivals = 1 - np.eye(emotions)
        self.filtered = np.zeros(units)  # S
        self.novelty = np.ones(units)  # g
        self.units = np.zeros(units)  # x
        self.emotions = np.zeros(emotions)

    def advance(self, inputs: Array, duration: float) -> None:
        """`inputs` is K I, taken as constant for `duration`."""
        steps = min(math.ceil(duration / MAX_STEP), MAX_STEPS)
        for _ in range(steps):
            self._step(inputs, duration / steps)

    def settle(self, inputs: Array) -> None:
        """Goes to about where inputs held for ever would lead."""
        self.filtered, self.novelty = inputs, E / (E + F * inputs)
        for _ in range(4):
            self._step(inputs, 1e3)

    def _step(self, inputs: Array, step: float) -> None:
        decay = math.exp(-INPUT_RATE * step)
        gap = self.filtered - inputs
        mean_filtered = inputs + gap * ((1 - decay) / (INPUT_RATE * step))
        self.filtered = inputs + gap * decay
        rate = E + F * mean_filtered
        novelty = E / rate + (self.novelty - E / rate) * np.exp(-rate * step)
        drive = mean_filtered * (self.novelty + novelty) / 2
        units = _compete(self.units, drive, self._opposition, step)
        counted = np.maximum((self.units + units) / 2 - self._quiet, 0)
        evidence = np.maximum(self._prototypes @ counted, 0)
        self.emotions = _compete(self.emotions, evidence, self._rivals, step)
        self.novelty, self.units = novelty, units
