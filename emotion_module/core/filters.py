"""Exponential smoothing that is the same at any frame rate."""

import math


def blend_share(elapsed: float, time_constant: float) -> float:
    """How much of the way to a new value to go, `elapsed` seconds after the last one."""
    return -math.expm1(-elapsed / time_constant)
