"""What a person sees of themselves while they are recorded."""

import cv2
import numpy as np

from emotion_module.core.arrays import Image
from emotion_module.display.overlay import COLOURS, WHITE, as_canvas, strip_size, write_strip

WIDTH, BANNER, SCALE = 640, 48, 0.9


def draw_preview(frame: Image, prompt: str, is_recording: bool) -> Image:
    """Mirrored, as people expect of themselves, under the prompt."""
    height = min(max(round(frame.shape[0] * WIDTH / frame.shape[1]), 1), 2 * WIDTH)
    picture = cv2.flip(as_canvas(cv2.resize(frame, (WIDTH, height))), 1)
    canvas = np.vstack((np.zeros((BANNER, WIDTH, 3), np.uint8), picture))
    write_strip(canvas, prompt, (12, 8, *strip_size(prompt, SCALE)), SCALE, WHITE)
    if is_recording:
        cv2.circle(canvas, (WIDTH - 24, BANNER // 2), 11, COLOURS["negative"], -1, cv2.LINE_AA)
    return canvas
