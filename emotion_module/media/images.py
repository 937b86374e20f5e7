"""Image files."""

from pathlib import Path

import cv2
import numpy as np

from emotion_module.core.arrays import Image
from emotion_module.errors import UserError

IMAGE_SUFFIXES = {".bmp", ".jpeg", ".jpg", ".pgm", ".png", ".pnm", ".ppm", ".tif", ".tiff", ".webp"}


def read_image(path: Path) -> Image:
    """8-bit RGB, turned as its EXIF tag says."""
    try:
        image = cv2.imdecode(np.fromfile(path, np.uint8), cv2.IMREAD_COLOR | cv2.IMREAD_ANYDEPTH)
    except OSError as error:
        raise UserError(f"cannot read {path}: {error.strerror}") from None
    except cv2.error:
        image = None
    if image is None:
        raise UserError(f"{path} is damaged, too large, or not an image")
    if image.dtype != np.uint8:
        # Cameras put 10 or 12 bits in a 16-bit file, so the top 8 alone may be nearly black.
        image = cv2.convertScaleAbs(image, alpha=255 / max(float(image.max()), 1e-9))
    return cv2.cvtColor(image, cv2.COLOR_BGR2RGB)
