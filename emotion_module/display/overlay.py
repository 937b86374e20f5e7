"""A frame with what was read in it."""

import cv2

from emotion_module.core.arrays import Image
from emotion_module.labels import VALENCE_OF, most_probable
from emotion_module.results import Face, Result

COLOURS = {"positive": (60, 200, 90), "negative": (240, 80, 70), "neutral": (190, 190, 190)}
WHITE, BLACK, POINT = (255, 255, 255), (0, 0, 0), (80, 210, 255)


def draw_overlay(frame: Image, result: Result) -> Image:
    """A new RGB image. The attended face has the thick box."""
    canvas = cv2.cvtColor(frame, cv2.COLOR_GRAY2RGB) if frame.ndim == 2 else frame.copy()
    scale = max(min(canvas.shape[:2]) / 800, 0.33)
    for face in result.faces:
        _draw_face(canvas, face, face.id == result.attended, scale)
    if (attended := result.attended_face) and attended.action_units:
        _draw_bars(canvas, attended.action_units)
    caption = f"robot: {result.expression}" + ("" if result.faces else " (no face)")
    write_text(canvas, caption, 4, canvas.shape[0] - 6, scale, WHITE)
    return canvas


def write_text(
    canvas: Image, text: str, x: int, y: int, scale: float, colour: tuple[int, int, int]
) -> None:
    """On a black strip, moved as needed to stay inside the image."""
    font, thickness = cv2.FONT_HERSHEY_SIMPLEX, max(round(1.5 * scale), 1)
    (width, height), descent = cv2.getTextSize(text, font, scale, thickness)
    x, y = max(min(x, canvas.shape[1] - width - 2), 2), max(y, height + 2)
    cv2.rectangle(canvas, (x - 2, y - height - 2), (x + width + 2, y + descent), BLACK, -1)
    cv2.putText(canvas, text, (x, y), font, scale, colour, thickness, cv2.LINE_AA)


def _draw_face(canvas: Image, face: Face, is_attended: bool, scale: float) -> None:
    x, y, width, height = face.box
    colour = COLOURS[face.label]
    cv2.rectangle(canvas, (x, y), (x + width, y + height), colour, 3 if is_attended else 1)
    for point_x, point_y in face.landmarks or ():
        cv2.circle(canvas, (int(point_x), int(point_y)), 1 + width // 250, POINT, -1)
    text = f"{face.id} {face.label} {face.valence[face.label]:.2f}"
    if face.emotions and face.label != "neutral":
        within = {name: p for name, p in face.emotions.items() if VALENCE_OF[name] == face.label}
        text += f" {most_probable(within)}"
    write_text(canvas, text, x, y - 7, scale, colour)


def _draw_bars(canvas: Image, units: dict[str, float]) -> None:
    pitch = max(int(canvas.shape[0] * 0.9 / len(units)), 2)
    panel = canvas[: pitch * len(units) + 4, : 8 * pitch]
    panel //= 3
    for row, (name, value) in enumerate(units.items(), 1):
        base, left = row * pitch, 7 * pitch // 2
        font = cv2.FONT_HERSHEY_SIMPLEX
        cv2.putText(panel, name, (2, base), font, pitch / 36, WHITE, 1, cv2.LINE_AA)
        right = left + round(value * 4 * pitch)
        cv2.rectangle(panel, (left, base - 2 * pitch // 3), (right, base), POINT, -1)
