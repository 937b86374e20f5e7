"""What each action unit does to a face: where the fit of the unit table starts from."""

from typing import NamedTuple


class Anatomy(NamedTuple):
    shown_in: tuple[str, ...]  # emotions whose faces usually have it; none, if no class does
    measures: str  # each raises the unit, or with a minus sign lowers it; * is each side
    smoothing: float = 0.04


_SMILE = "corner_height_* corner_out_* -corner_to_eye_* fold_* fold_angle_*"
_CLOSED = "-lid_gap_* -upper_lid_* -sclera_*"
ANATOMY = {
    "AU1": Anatomy(("surprise", "fear"), "inner_brow_* forehead"),
    "AU2": Anatomy(("surprise",), "outer_brow_* forehead_*"),
    "AU4": Anatomy(("anger", "disgust"), "-inner_brow_* -brow_gap between_brows"),
    "AU5": Anatomy(("surprise", "fear"), "lid_gap_* upper_lid_* sclera_*"),
    "AU6": Anatomy(("happiness",), "cheek_* lower_lid_* crows_feet_*"),
    "AU7": Anatomy(("anger", "disgust"), "lower_lid_* -lid_gap_* -sclera_*"),
    "AU9": Anatomy(("disgust",), "nose_wing_* nose_bridge beside_nose_*"),
    "AU10": Anatomy(("disgust", "anger"), "upper_lip_height beside_nose_* teeth"),
    "AU12": Anatomy(("happiness",), f"{_SMILE} mouth_slant_1 mouth_slant_3"),
    "AU15": Anatomy(("sadness",), "corner_droop_* corner_to_eye_* chin"),
    "AU16": Anatomy(("anger", "fear"), "-lower_lip_height -lower_lip_to_chin teeth"),
    "AU17": Anatomy(
        ("sadness",), "lower_lip_height chin mouth_level_7 mouth_level_8 mouth_level_9"
    ),
    "AU25": Anatomy(("surprise", "happiness"), "lip_gap mouth_area teeth"),
    "AU26": Anatomy(("surprise",), "-chin_height mouth_area"),
    "AU43": Anatomy((), _CLOSED, smoothing=0.5),
    "AU45": Anatomy((), _CLOSED, smoothing=0.02),
    "AU46": Anatomy((), "lid_difference"),
}
# These take their unit's weights for one side, and leave out the other side's measures.
SIDED = {"AU2L": "left", "AU2R": "right", "AU12L": "left", "AU12R": "right"}
OPPOSITES = (
    *(("AU5", unit) for unit in ("AU6", "AU7", "AU43", "AU45")),
    ("AU2", "AU4"),
    ("AU12", "AU15"),
    ("AU17", "AU16"),
    ("AU17", "AU26"),
)
# EMFACS, less the units that are not measured. Only these may count for an emotion.
PROTOTYPES = {
    "happiness": ("AU6", "AU12"),
    "surprise": ("AU1", "AU2", "AU5", "AU26"),
    "sadness": ("AU1", "AU4", "AU15", "AU17"),
    "anger": ("AU4", "AU5", "AU7", "AU10", "AU16"),
    "disgust": ("AU9", "AU10", "AU15", "AU16"),
    "fear": ("AU1", "AU2", "AU4", "AU5", "AU7", "AU26"),
}
# Any other of these may count against it.
EMOTIVE_UNITS = tuple(unit for unit, anatomy in ANATOMY.items() if anatomy.shown_in)
