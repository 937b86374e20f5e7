"""Array aliases for annotations, and the few numeric helpers that several packages share."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Image = NDArray[Any]  # HxW grey or HxWx3 RGB; uint8 unless a docstring says otherwise
Array = NDArray[Any]
Box = tuple[int, int, int, int]  # x, y, width and height, in pixels
MAX_FRAME_SIDE = 10_000


def softmax(logits: Array) -> Array:
    exponentials = np.exp(logits - logits.max(axis=-1, keepdims=True))
    return exponentials / exponentials.sum(axis=-1, keepdims=True)
