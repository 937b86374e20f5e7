"""The measures that come from filtered regions: wrinkles, folds, sclera and teeth."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import cv2
import numpy as np

from emotion_module.core.arrays import Array, Image
from emotion_module.recognizers.facs import points as p
from emotion_module.recognizers.facs.gabor import SIDE, Gabor, GaborBank
from emotion_module.vision.crops import Region, crop
from emotion_module.vision.pose import Pose

CANVAS = Region(128, 128, 1.4, 0.05)
# Responses below this share of the face's contrast are noise.
FLOOR = 0.012
SCLERA_FLOOR = 0.03
MOUTH_CELLS = 3


class Patch(NamedTuple):
    """A region around the mean of some points, cut larger than its mask. In face sizes."""

    around: Sequence[int]
    width: float
    height: float
    gabor: Gabor
    right: float = 0.0
    down: float = 0.0


def _both_sides(name: str, right: Patch) -> dict[str, Patch]:
    around = [int(p.MIRROR[point]) for point in right.around]
    left = right._replace(around=around, gabor=right.gabor.mirrored(), right=-right.right)
    return {f"{name}_right": right, f"{name}_left": left}


_FOREHEAD = Gabor(0.15, math.pi / 2, 2.5, 4)  # not given in the paper
_WRINKLES = Gabor(0.12, 1.5, 4.2, 1)
_BROAD = Gabor(0.07, 0, 7.9, 4)
PATCHES = {
    "forehead": Patch([p.FOREHEAD[1]], 0.3, 0.26, _FOREHEAD),
    **_both_sides("forehead", Patch([p.FOREHEAD[0]], 0.28, 0.2, _FOREHEAD, down=-0.03)),
    "between_brows": Patch([p.RIGHT_BROW[-1], p.LEFT_BROW[0]], 0.2, 0.24, _BROAD, down=0.02),
    **_both_sides("sclera", Patch(p.RIGHT_EYE, 0.27, 0.2, Gabor(0.12, 0, 3.2, 2))),
    **_both_sides("crows_feet", Patch([p.RIGHT_EYE[0]], 0.14, 0.26, _WRINKLES, -0.06, 0.03)),
    "nose_bridge": Patch(p.NOSE_BRIDGE[:2], 0.2, 0.24, _WRINKLES),
    **_both_sides(
        "beside_nose", Patch([p.NOSE_BASE[0]], 0.24, 0.26, Gabor(0.21, 1.9, 1.9, 0.7), -0.03, -0.08)
    ),
    **_both_sides(
        "fold", Patch([p.FOLDS[0], p.CHEEKS[0]], 0.34, 0.36, Gabor(0.21, 0.84, 1.9, 0.7))
    ),
    "teeth": Patch(p.INNER_LIPS, 0.42, 0.26, _BROAD),
    "chin": Patch([p.CHIN], 0.32, 0.22, Gabor(0.26, 0, 0.9, 1.5)),
    "mouth_level": Patch(p.OUTER_LIPS, 0.66, 0.46, Gabor(0.045, 1.57, 4, 1.3)),
    "mouth_slant": Patch(p.OUTER_LIPS, 0.66, 0.46, Gabor(0.21, 2.74, 1.9, 0.7)),
}
_INDEX = {name: index for index, name in enumerate(PATCHES)}


class Textures:
    def __init__(self) -> None:
        patches = list(PATCHES.values())
        self._bank = GaborBank([patch.gabor for patch in patches])
        self._centres = np.zeros((len(patches), p.COUNT), np.float32)
        for row, patch in zip(self._centres, patches, strict=True):
            row[list(patch.around)] = 1 / len(patch.around)
        grid = np.stack(np.meshgrid(*[(np.arange(SIDE) + 0.5) / SIDE - 0.5] * 2), axis=-1)
        spots = np.array(
            [grid * (q.width, q.height) + (q.right, q.down - CANVAS.down) for q in patches]
        )
        self._scale = np.float32(CANVAS.columns / CANVAS.width)
        self._spots = (spots * self._scale + CANVAS.columns / 2 - 0.5).astype(np.float32)
        # The filters wrap round, so a patch's edge is dropped.
        self._ellipse = (grid**2).sum(axis=-1) < 0.4**2
        self._mask = (self._ellipse / self._ellipse.sum()).astype(np.float32)

    def measure(self, image: Image, pose: Pose, placed: Array) -> dict[str, float]:
        canvas = crop(image, pose, CANVAS)
        # Not a matrix product: MKL would share that out to a thread, which then spins.
        centres = np.einsum("rp,pc->rc", self._centres, placed.astype(np.float32)) * self._scale
        spots = (self._spots + centres[:, None, None]).reshape(-1, SIDE, 2)
        cut = cv2.remap(
            canvas, spots, np.empty(0), cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE
        )
        brightness, contrast = (v.item() for v in cv2.meanStdDev(canvas[32:96, 36:92]))
        patches = (cut.reshape(-1, SIDE, SIDE) - np.float32(brightness)) / np.float32(contrast + 1)
        responses = self._bank.apply(patches)
        # A phase near pi is a dark line, as a wrinkle is; edges and highlights fall away.
        dark = np.maximum(-responses - FLOOR, 0)
        depths = np.sqrt(dark.reshape(len(dark), -1) @ self._mask.ravel())
        measures = dict(zip(PATCHES, depths.tolist(), strict=True))
        for side, slant in (("right", 1), ("left", -1)):
            eye, fold = _INDEX[f"sclera_{side}"], _INDEX[f"fold_{side}"]
            measures[f"sclera_{side}"] = self._largest_bright(responses[eye])
            measures[f"fold_angle_{side}"] = slant * _lean(dark[fold] * self._mask)
        teeth = _INDEX["teeth"]
        bright = np.maximum(patches[teeth], 0) * (responses[teeth] > -FLOOR)
        measures["teeth"] = math.sqrt((bright * self._mask)[11:21].sum())
        for name in ("mouth_level", "mouth_slant"):
            cells = cv2.resize(
                dark[_INDEX[name], 4:28, 4:28], (MOUTH_CELLS,) * 2, interpolation=cv2.INTER_AREA
            )
            measures |= {
                f"{name}_{n}": math.sqrt(v) for n, v in enumerate(cells.ravel().tolist(), 1)
            }
        return measures

    def _largest_bright(self, response: Array) -> float:
        visible = ((response > SCLERA_FLOOR) & self._ellipse).view(np.uint8)
        contours, _ = cv2.findContours(visible, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
        return math.sqrt(max(map(cv2.contourArea, contours), default=0.0)) / SIDE


def _lean(weights: Array) -> float:
    """The sine of twice a line's angle from the vertical, shrunk where the line is faint."""
    moments = cv2.moments(weights)
    return -2 * moments["mu11"] / (moments["mu20"] + moments["mu02"] + 0.04)
