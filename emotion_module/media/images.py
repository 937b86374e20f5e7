"""Image files."""

import warnings
from pathlib import Path

import cv2
import numpy as np
import PIL.Image
import PIL.ImageOps
import pillow_heif

from emotion_module.core.arrays import MAX_FRAME_SIDE, Array, Image
from emotion_module.errors import UserError

IMAGE_SUFFIXES = {
    *(".jpeg", ".jpg", ".jpe", ".jfif", ".heic", ".heif", ".hif", ".gif", ".avif", ".webp"),
    *(".bmp", ".pgm", ".png", ".pnm", ".ppm", ".tif", ".tiff"),
}
# Pillow knows more, and hands some to other programs.
FORMATS = ("JPEG", "PNG", "PPM", "BMP", "TIFF", "WEBP", "GIF", "HEIF", "AVIF")

pillow_heif.register_heif_opener()
warnings.filterwarnings("ignore", category=PIL.Image.DecompressionBombWarning)


def is_image(path: Path) -> bool:
    """By its name or else its content. An animation is a video."""
    if path.suffix.lower() in IMAGE_SUFFIXES - {".gif"}:
        return True
    try:
        with _open(path) as image:
            return image.format == "MPO" or not getattr(image, "is_animated", False)
    except (OSError, EOFError):
        return False


def read_image(path: Path) -> Image:
    """8-bit RGB, turned as its EXIF tag says."""
    try:
        with _open(path) as image:
            if _is_deep(image):
                return _deep(
                    cv2.imdecode(
                        np.fromfile(path, np.uint8), cv2.IMREAD_COLOR | cv2.IMREAD_ANYDEPTH
                    )
                )
            PIL.ImageOps.exif_transpose(image, in_place=True)
            return np.array(image if image.mode == "RGB" else image.convert("RGB"))
    except UserError:
        raise
    except (OSError, EOFError, ValueError, SyntaxError, RuntimeError, cv2.error) as error:
        if cause := getattr(error, "strerror", None):
            raise UserError(f"cannot read {path}: {cause}") from None
        raise UserError(f"{path} is damaged, cut short, or not an image") from None


def too_large(path: Path) -> UserError:
    return UserError(f"{path} is larger than the limit of {MAX_FRAME_SIDE:,} px a side")


def _open(path: Path) -> PIL.Image.Image:
    PIL.Image.init()
    try:
        image = PIL.Image.open(path, formats=[name for name in FORMATS if name in PIL.Image.OPEN])
    except PIL.Image.DecompressionBombError:
        raise too_large(path) from None
    if max(image.size) > MAX_FRAME_SIDE:
        image.close()
        raise too_large(path)
    return image


def _is_deep(image: PIL.Image.Image) -> bool:
    """Pillow would keep the top 8 bits, which are nearly black where 12 are stored in 16."""
    layout = str(getattr(image, "tile", [])[:1])
    return image.mode[0] in "IF" or ";16" in layout or (image.format == "PPM" and "65535" in layout)


def _deep(values: Array | None) -> Image:
    if values is None:
        raise ValueError
    return cv2.convertScaleAbs(values[..., ::-1], alpha=255 / max(float(values.max()), 1e-9))
