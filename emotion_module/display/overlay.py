"""A frame with what was read in it. Nothing is written over a face, if there is room beside it."""

from collections.abc import Iterable, Sequence

import cv2

from emotion_module.core.arrays import Box, Image
from emotion_module.results import Face, Result

COLOURS = {"positive": (60, 200, 90), "negative": (240, 80, 70), "neutral": (190, 190, 190)}
WHITE, BLACK, POINT = (255, 255, 255), (0, 0, 0), (80, 210, 255)
FONT = cv2.FONT_HERSHEY_SIMPLEX

Colour = tuple[int, int, int]


def draw_overlay(frame: Image, result: Result) -> Image:
    """A new RGB image. The attended face has the thick box."""
    canvas = as_canvas(frame)
    height, width = canvas.shape[:2]
    scale = max(min(height, width) / 800, 0.33)
    taken = [face.box for face in result.faces]
    if (attended := result.attended_face) and attended.action_units:
        _draw_bars(canvas, attended.action_units, taken)
    for face in result.faces:
        _draw_face(canvas, face, face.id == result.attended)
    for face in result.faces:
        _write_label(canvas, face, scale, taken)
    caption = f"robot: {result.expression}" + ("" if result.faces else " (no face)")
    corners = [(x, y) for y in (height, 0) for x in (0, width)]
    strips = (_inside(canvas, *corner, *strip_size(caption, scale)) for corner in corners)
    write_strip(canvas, caption, _freest(strips, taken), scale, WHITE)
    return canvas


def as_canvas(frame: Image) -> Image:
    return cv2.cvtColor(frame, cv2.COLOR_GRAY2RGB) if frame.ndim == 2 else frame.copy()


def label_of(face: Face) -> str:
    """Only what is steadied: one frame's probability may contradict it."""
    shows = (face.emotion or face.label) if face.readable or face.label != "neutral" else "hidden"
    return f"{face.id} {shows}" + ", talks" * face.speaking


def strip_size(text: str, scale: float) -> tuple[int, int]:
    (width, height), descent = cv2.getTextSize(text, FONT, scale, _thickness(scale))
    return width + 4, height + descent + 3


def write_strip(canvas: Image, text: str, strip: Box, scale: float, colour: Colour) -> None:
    x, y, width, height = strip
    canvas[y : y + height, x : x + width] = BLACK
    baseline = x + 2, y + height * 3 // 4
    cv2.putText(canvas, text, baseline, FONT, scale, colour, _thickness(scale), cv2.LINE_AA)


def _thickness(scale: float) -> int:
    return max(round(1.5 * scale), 1)


def _inside(canvas: Image, x: int, y: int, width: int, height: int) -> Box:
    rows, columns = canvas.shape[:2]
    return max(min(x, columns - width), 0), max(min(y, rows - height), 0), width, height


def _covers(box: Box, others: Sequence[Box]) -> int:
    x, y, width, height = box
    return sum(
        max(min(x + width, a + across) - max(x, a), 0)
        * max(min(y + height, b + down) - max(y, b), 0)
        for a, b, across, down in others
    )


def _freest(boxes: Iterable[Box], taken: Sequence[Box]) -> Box:
    return min(boxes, key=lambda box: _covers(box, taken))


def _draw_face(canvas: Image, face: Face, is_attended: bool) -> None:
    x, y, width, height = face.box
    colour = COLOURS[face.label]
    cv2.rectangle(
        canvas,
        (x, y),
        (x + width, y + height),
        colour,
        min(2 + width // 80, 3) if is_attended else 1,
    )
    for point_x, point_y in face.landmarks or ():
        cv2.circle(canvas, (int(point_x), int(point_y)), 1 + width // 250, POINT, -1)


def _write_label(canvas: Image, face: Face, scale: float, taken: list[Box]) -> None:
    """Above or below its face; in a crowd, only the id, in the corner of its own box."""
    (x, y, width, height), text = face.box, label_of(face)
    across, down = strip_size(text, scale)
    places = [(a, b) for b in (y - down - 2, y + height + 2) for a in (x, x + width - across)]
    strips = (_inside(canvas, *place, across, down) for place in places)
    strip = next((strip for strip in strips if not _covers(strip, taken)), None)
    if strip is None:
        text = text if across <= width else str(face.id)
        strip = _inside(canvas, x, y, *strip_size(text, scale))
    taken.append(strip)
    write_strip(canvas, text, strip, scale, COLOURS[face.label])


def _draw_bars(canvas: Image, units: dict[str, float], taken: list[Box]) -> None:
    pitch = max(int(canvas.shape[0] * 0.9 / len(units)), 2)
    sides = (_inside(canvas, x, 0, 8 * pitch, pitch * len(units) + 4) for x in (0, canvas.shape[1]))
    x, y, width, height = place = _freest(sides, taken)
    taken.append(place)
    panel = canvas[y : y + height, x : x + width]
    panel //= 3
    for row, (name, value) in enumerate(units.items(), 1):
        base, left = row * pitch, 7 * pitch // 2
        cv2.putText(panel, name, (2, base), FONT, pitch / 36, WHITE, 1, cv2.LINE_AA)
        right = left + round(value * 4 * pitch)
        cv2.rectangle(panel, (left, base - 2 * pitch // 3), (right, base), POINT, -1)
