"""What each action unit does to a face. The fit may weigh these measures, and no others."""

from typing import NamedTuple


class Anatomy(NamedTuple):
    shown_in: tuple[str, ...]  # emotions whose faces usually have it; none, if no class does
    measures: str  # each raises the unit, or with a minus sign lowers it; * is each side
    smoothing: float = 0.04

    @property
    def signs(self) -> dict[str, int]:
        words = [w.replace("*", side) for w in self.measures.split() for side in ("left", "right")]
        return {word.lstrip("-"): -1 if word[0] == "-" else 1 for word in words}


_SMILE = "corner_height_* corner_out_* -corner_to_eye_* fold_* fold_angle_*"
_NO_SMILE = "-corner_height_* -corner_out_*"  # which also narrows the eyes and bares the teeth
_CLOSED = "-lid_gap_* -upper_lid_* -sclera_*"
ANATOMY = {
    "AU1": Anatomy(("surprise", "fear"), "inner_brow_* brow_slant_* forehead"),
    "AU2": Anatomy(("surprise",), "outer_brow_* forehead_*"),
    "AU4": Anatomy(("anger", "disgust"), "-inner_brow_* -outer_brow_* -brow_gap between_brows"),
    "AU5": Anatomy(("surprise", "fear"), "lid_gap_* upper_lid_* sclera_*"),
    "AU6": Anatomy(("happiness",), "cheek_* lower_lid_* crows_feet_* corner_height_*"),
    "AU7": Anatomy(("anger", "disgust"), f"lower_lid_* -lid_gap_* -sclera_* {_NO_SMILE}"),
    "AU9": Anatomy(("disgust",), f"nose_wing_* nose_bridge beside_nose_* {_NO_SMILE}"),
    "AU10": Anatomy(("disgust", "anger"), f"upper_lip_height beside_nose_* teeth {_NO_SMILE}"),
    "AU12": Anatomy(("happiness",), f"{_SMILE} mouth_slant_1 mouth_slant_3"),
    "AU15": Anatomy(("sadness",), "corner_droop_* -corner_height_* corner_to_eye_* chin"),
    "AU16": Anatomy(("anger", "fear"), "-lower_lip_height -lower_lip_to_chin teeth"),
    "AU17": Anatomy(
        ("sadness",), "lower_lip_height -lip_gap chin mouth_level_7 mouth_level_8 mouth_level_9"
    ),
    "AU25": Anatomy(("surprise", "happiness"), "lip_gap mouth_area teeth"),
    "AU26": Anatomy(("surprise",), "-chin_height -lower_lip_height lip_gap -corner_out_*"),
    "AU43": Anatomy((), _CLOSED, smoothing=0.02),
}
# These take their unit's weights for one side, and leave out the other side's measures.
SIDED = {"AU2L": "left", "AU2R": "right", "AU12L": "left", "AU12R": "right"}
# No teacher has a wink. It starts well past the eyes' usual difference.
WINK = {"weights": {"lid_difference": 1.0}, "start": 4.0, "full": 12.0, "smoothing": 0.04}
OPPOSITES = (
    *(("AU5", unit) for unit in ("AU6", "AU7", "AU43", "AU45")),
    ("AU2", "AU4"),
    ("AU12", "AU15"),
    ("AU17", "AU16"),
    ("AU17", "AU26"),
)
# EMFACS, less the units that are not measured. Each of these counts for its emotion.
PROTOTYPES = {
    "happiness": ("AU6", "AU12"),
    "surprise": ("AU1", "AU2", "AU5", "AU26"),
    "sadness": ("AU1", "AU4", "AU15"),
    "anger": ("AU4", "AU7"),
    "disgust": ("AU9", "AU10"),
    "fear": ("AU1", "AU2", "AU4", "AU5"),
}
# Those of its variants may count a little. Any other unit can only count against.
VARIANTS = {
    "happiness": ("AU25",),
    "surprise": ("AU25",),
    "sadness": ("AU7", "AU17", "AU43"),
    "anger": ("AU5", "AU9", "AU10", "AU16", "AU17", "AU25", "AU26"),
    "disgust": ("AU4", "AU7", "AU15", "AU16", "AU17"),
    "fear": ("AU7", "AU16", "AU26"),
}
# These must count against: lips that are stretched under shut eyes are crying, or in pain.
VETOES = {"happiness": ("AU43",)}
