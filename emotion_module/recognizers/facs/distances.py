"""The measures that come from points, in eye-corner distances. Heights are positive upwards."""

import math

from emotion_module.core.arrays import Array
from emotion_module.recognizers.facs import points

SIDES = {
    # The brow from its inner end, the eye, the mouth corner, and which end of a pair it is.
    "right": (points.RIGHT_BROW[::-1], points.RIGHT_EYE, points.OUTER_LIPS[0], 0),
    "left": (points.LEFT_BROW, points.LEFT_EYE, points.OUTER_LIPS[6], -1),
}


def measure_distances(frontal: Array) -> dict[str, float]:
    x, down = frontal[:, 0].tolist(), frontal[:, 1].tolist()
    eye_line = sum(down[corner] for corner in points.EYE_CORNERS) / 4
    nose, outer, inner = points.NOSE_BASE[2], points.OUTER_LIPS, points.INNER_LIPS
    lip_gap = max(down[inner[6]] - down[inner[2]], 0.0)
    lips_middle = (down[inner[6]] + down[inner[2]]) / 2
    measures = {
        "brow_gap": x[points.LEFT_BROW[0]] - x[points.RIGHT_BROW[-1]],
        "lip_gap": lip_gap,
        "mouth_area": math.pi / 4 * lip_gap * (x[inner[4]] - x[inner[0]]),
        "upper_lip_height": down[nose] - down[outer[3]],
        "lower_lip_height": down[nose] - down[outer[9]],
        "lower_lip_to_chin": down[points.JAW[6]] - down[outer[9]],
        "chin_height": down[nose] - down[points.JAW[6]],
    }
    for side, (brow, eye, corner, end) in SIDES.items():
        corners = (down[eye[0]] + down[eye[4]]) / 2
        measures |= {
            f"inner_brow_{side}": eye_line - (down[brow[0]] + down[brow[1]]) / 2,
            f"outer_brow_{side}": eye_line - (down[brow[3]] + down[brow[4]]) / 2,
            f"lid_gap_{side}": down[eye[6]] - down[eye[2]],
            f"upper_lid_{side}": corners - down[eye[2]],
            f"lower_lid_{side}": corners - down[eye[6]],
            f"cheek_{side}": eye_line - down[points.CHEEKS[end]],
            f"nose_wing_{side}": eye_line - down[points.NOSE_BASE[end]],
            f"corner_height_{side}": lips_middle - down[corner],
            f"corner_droop_{side}": down[corner] - down[outer[3]],
            f"corner_to_eye_{side}": down[corner] - eye_line,
            f"corner_out_{side}": abs(x[corner] - x[nose]),
        }
        measures[f"brow_slant_{side}"] = (
            measures[f"inner_brow_{side}"] - measures[f"outer_brow_{side}"]
        )
    measures["lid_difference"] = abs(measures["lid_gap_left"] - measures["lid_gap_right"])
    return measures
