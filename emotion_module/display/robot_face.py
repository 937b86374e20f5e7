"""A drawing of the iCub's face, lit as the LED codes say."""

from functools import lru_cache

import cv2
import numpy as np

from emotion_module.core.arrays import Image
from emotion_module.display.led_codes import LedState

SIDE = 360
BACKGROUND, SHELL, EDGE = (32, 35, 42), (240, 240, 236), (175, 175, 172)
UNLIT, LIT, GLOW = (228, 226, 222), (235, 30, 45), (247, 175, 175)

# The LEDs of each bit, from the face's centre line outwards; they are mirrored for the other side.
BROW_LEDS = {
    0x01: ((28, 131), (43, 125), (58, 119), (73, 113), (88, 107)),
    0x02: ((28, 104), (43, 104), (58, 104), (73, 104), (88, 104)),
    0x04: ((28, 82), (43, 87), (58, 92), (73, 97), (88, 102)),
    0x08: ((28, 78), (43, 70), (58, 68), (73, 72), (88, 82)),
}
MOUTH_LEDS = {
    0x01: ((60, 249),),
    0x02: ((47, 258), (34, 265)),
    0x04: ((0, 253), (17, 256), (48, 273), (0, 295), (17, 293), (33, 285)),
    0x08: ((0, 273), (18, 273)),
    0x10: ((47, 288), (34, 280)),
    0x20: ((60, 298),),
}


@lru_cache(maxsize=32)
def draw_robot_face(state: LedState) -> Image:
    """RGB, shared between callers, and so not to be drawn on."""
    canvas = np.full((SIDE, SIDE, 3), BACKGROUND, np.uint8)
    middle = SIDE // 2
    for colour, margin in ((EDGE, 3), (SHELL, 0)):
        for x in (middle - 143, middle + 143):
            cv2.ellipse(canvas, (x, 185), (18 + margin, 36 + margin), 0, 0, 360, colour, -1, 16)
        cv2.ellipse(canvas, (middle, 180), (140 + margin, 160 + margin), 0, 0, 360, colour, -1, 16)
    cv2.ellipse(canvas, (middle, 218), (11, 7), 0, 10, 170, EDGE, 2, cv2.LINE_AA)
    leds = []
    # The robot's left is on the viewer's right.
    for side, brow in ((1, state.left_brow), (-1, state.right_brow)):
        _draw_eye(canvas, middle + side * 58, state.eyelids)
        for mask, layout in ((brow, BROW_LEDS), (state.mouth, MOUTH_LEDS)):
            for bit, spots in layout.items():
                leds += [((middle + side * x, y), bool(mask & bit)) for x, y in spots]
    for colour, radius, lit in ((UNLIT, 4, False), (GLOW, 9, True), (LIT, 6, True)):
        for spot in (spot for spot, is_lit in leds if is_lit == lit):
            cv2.circle(canvas, spot, radius, colour, -1, cv2.LINE_AA)
    canvas.flags.writeable = False
    return canvas


def _draw_eye(canvas: Image, x: int, opening: float) -> None:
    y, radius = 172, 30
    cv2.circle(canvas, (x, y), radius, (255, 255, 255), -1, cv2.LINE_AA)
    cv2.circle(canvas, (x, y), 16, (25, 25, 30), -1, cv2.LINE_AA)
    cv2.circle(canvas, (x - 5, y - 5), 4, (255, 255, 255), -1, cv2.LINE_AA)
    if opening < 1:
        lid = cv2.ellipse2Poly((x, y), (radius, radius), 0, 0, 360, 5)
        lowest = y + radius - 2 * radius * opening**0.5
        cv2.fillPoly(canvas, [np.minimum(lid, (SIDE, int(lowest)))], (205, 205, 202), cv2.LINE_AA)
    cv2.circle(canvas, (x, y), radius, EDGE, 2, cv2.LINE_AA)


def beside_robot_face(view_rgb: Image, state: LedState) -> Image:
    width = max(round(view_rgb.shape[1] * SIDE / view_rgb.shape[0]), 1)
    return np.hstack((cv2.resize(view_rgb, (width, SIDE)), draw_robot_face(state)))
