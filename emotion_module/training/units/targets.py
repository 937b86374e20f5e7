"""What each unit should be on a face, by the teacher."""

import numpy as np

from emotion_module.core.arrays import Array
from emotion_module.labels import EMOTIONS
from emotion_module.recognizers.facs import points
from emotion_module.training.units.anatomy import ANATOMY

# The mean of these of its 52 blendshapes. It has none that moves for 6, 9 and 25.
BLENDSHAPES = {
    "AU1": (3,),  # browInnerUp
    "AU2": (4, 5),  # browOuterUp
    "AU4": (1, 2),  # browDown
    "AU5": (21, 22),  # eyeWide
    "AU7": (19, 20),  # eyeSquint
    "AU10": (48, 49),  # mouthUpperUp
    "AU12": (44, 45),  # mouthSmile
    "AU15": (30, 31),  # mouthFrown
    "AU16": (34, 35),  # mouthLowerDown
    "AU17": (42,),  # mouthShrugLower
    "AU26": (25,),  # jawOpen
    "AU43": (9, 10),  # eyeBlink
}
WIDE_OPEN = 0.35  # the gap between the lips, in eye-corner distances
RELIABLE = ("AU1", "AU2", "AU4", "AU12", "AU25", "AU26", "AU43")


def teachers_units(shapes: Array, found: Array) -> dict[str, Array]:
    """From Nx52 blendshapes and Nx75x3 points: the units that the teacher has."""

    def distance(first: int, second: int) -> Array:
        return np.linalg.norm(found[:, first] - found[:, second], axis=1)

    gap = distance(points.INNER_LIPS[2], points.INNER_LIPS[6]) / distance(*points.OUTER_EYE_CORNERS)
    units = {unit: shapes[:, list(own)].mean(axis=1) for unit, own in BLENDSHAPES.items()}
    return units | {"AU25": np.minimum(gap / WIDE_OPEN, 1)}


def unit_targets(shapes: Array, found: Array, votes: Array) -> Array:
    """Faces x ANATOMY's units."""
    units = teachers_units(shapes, found)
    smile, squint = units["AU12"], units["AU7"]
    # The teacher's squint and raised lip come with any broad smile. FACS calls that 6, and 12.
    units |= {
        "AU6": squint * smile,
        "AU7": squint * (1 - smile),
        "AU10": units["AU10"] * (1 - smile),
    }
    units["AU9"] = votes[:, EMOTIONS.index("disgust")] + 0.3 * votes[:, EMOTIONS.index("anger")]
    return np.column_stack([units[unit] for unit in ANATOMY]).astype(np.float32)
