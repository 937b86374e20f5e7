"""From the pixel formats that YARP cameras send to RGB or grey."""

import cv2
import numpy as np

from emotion_module.core.arrays import Array, Image

_BAYER = {
    "grbg": cv2.COLOR_BayerGRBG2RGB,
    "bggr": cv2.COLOR_BayerBGGR2RGB,
    "gbrg": cv2.COLOR_BayerGBRG2RGB,
    "rggb": cv2.COLOR_BayerRGGB2RGB,
}
# YARP's pixel code: the type of a value, the values in a pixel, and the conversion to RGB.
FORMATS: dict[str, tuple[type, int, int | None]] = {
    "rgb": (np.uint8, 3, None),
    "bgr": (np.uint8, 3, cv2.COLOR_BGR2RGB),
    "rgba": (np.uint8, 4, cv2.COLOR_RGBA2RGB),
    "bgra": (np.uint8, 4, cv2.COLOR_BGRA2RGB),
    "mono": (np.uint8, 1, None),
    "mo16": (np.uint16, 1, None),
    "dec": (np.float32, 1, None),
    "rgb.": (np.float32, 3, None),
    **{order: (np.uint8, 1, conversion) for order, conversion in _BAYER.items()},
    **{f"{order[:2]}16": (np.uint16, 1, conversion) for order, conversion in _BAYER.items()},
}
# The four cells of a mosaic differ in mean by more than this share; those of a picture do not.
MOSAIC_SPREAD = 0.03


def decode(rows: Array, width: int, code: str) -> Image:
    """`rows` holds the bytes of each row, with any padding. The result may be a view of it."""
    kind, channels, conversion = FORMATS[code]
    values: Array = rows[:, : width * channels * np.dtype(kind).itemsize].view(kind)
    image = values.reshape(len(rows), width, channels) if channels > 1 else values
    if kind is not np.uint8:
        image = cv2.normalize(np.nan_to_num(image), np.empty(0), 255, 0, cv2.NORM_INF, cv2.CV_8U)
    if min(image.shape[:2]) < 4:
        return image if image.ndim == 2 else image[..., :3]
    if code == "mono" and _is_mosaic(image):
        return cv2.blur(image, (2, 2))  # any four neighbours hold every colour, in any order
    return image if conversion is None else cv2.cvtColor(image, conversion)


def _is_mosaic(mono: Image) -> bool:
    """iCub's raw cameras label their Bayer mosaic as mono."""
    even = mono[: len(mono) // 2 * 2, : mono.shape[1] // 2 * 2]
    means = [mean for top in (0, 1) for mean in cv2.mean(_pairs(even[top::16]))[:2]]
    # Rows one apart differ in any picture, so the test is whether neighbours in a row do.
    return max(abs(means[0] - means[1]), abs(means[2] - means[3])) > MOSAIC_SPREAD * max(means)


def _pairs(rows: Image) -> Image:
    return rows.reshape(len(rows), -1, 2)
