"""The 75 points of the shape model. Left and right are the person's own."""

import numpy as np

# Each part runs from the image's left to its right; closed outlines run clockwise from there.
JAW = range(0, 13)
RIGHT_BROW = range(13, 18)
LEFT_BROW = range(18, 23)
RIGHT_EYE = range(23, 31)
LEFT_EYE = range(31, 39)
NOSE_BRIDGE = range(39, 42)  # from the top down
NOSE_BASE = range(42, 47)
OUTER_LIPS = range(47, 59)
INNER_LIPS = range(59, 67)
FOREHEAD = range(67, 70)
CHEEKS = range(70, 72)
FOLDS = range(72, 74)
CHIN = 74
COUNT = 75

OUTER_EYE_CORNERS = (RIGHT_EYE[0], LEFT_EYE[4])
EYE_CORNERS = (RIGHT_EYE[0], RIGHT_EYE[4], LEFT_EYE[0], LEFT_EYE[4])
# Points that expressions barely move.
RIGID = (*EYE_CORNERS, *NOSE_BRIDGE, NOSE_BASE[2], JAW[0], JAW[1], JAW[-2], JAW[-1], *FOREHEAD)


def _mirrored_outline(outline: range) -> list[int]:
    return [outline[(len(outline) // 2 - index) % len(outline)] for index in range(len(outline))]


# The point that each one becomes in a mirrored image.
MIRROR = np.array(
    [
        *JAW[::-1],
        *LEFT_BROW[::-1],
        *RIGHT_BROW[::-1],
        *_mirrored_outline(LEFT_EYE),
        *_mirrored_outline(RIGHT_EYE),
        *NOSE_BRIDGE,
        *NOSE_BASE[::-1],
        *_mirrored_outline(OUTER_LIPS),
        *_mirrored_outline(INNER_LIPS),
        *FOREHEAD[::-1],
        *CHEEKS[::-1],
        *FOLDS[::-1],
        CHIN,
    ]
)
