"""Puts a photographed face into the situations that a robot meets, and says what that hides."""

import functools
import math
from typing import NamedTuple

import cv2
import numpy as np
from numpy.random import Generator

from emotion_module.core.arrays import Array, Image
from emotion_module.training.common.disguises import draw_glasses, draw_mask, draw_obstacle
from emotion_module.training.common.portraits import Portrait
from emotion_module.vision.crops import Region, crop
from emotion_module.vision.pose import Pose

MAX_TURN = math.radians(32)
FRONTAL = math.radians(25)  # only such a face can be turned by warping
DARKEST_FACE = 22  # grey levels
COVERED_SHARE, HIDDEN_SHARE = 0.12, 0.5  # of the inner face, and of the mouth


class Chances(NamedTuple):
    """How often each thing is done to a face."""

    turn: float = 0.25
    glasses: float = 0.12
    mask: float = 0.1
    obstacle: float = 0.0
    scenery: float = 0.4
    backlight: float = 0.15
    cut: float = 0.0


class Staged(NamedTuple):
    canvas: Image  # upright, with the face in the middle
    pose: Pose  # in the canvas
    head: Array
    covered: bool  # by a hand, say
    mouth_hidden: bool


def stage(
    portrait: Portrait, region: Region, chances: Chances, scenery: list[Image], rng: Generator
) -> Staged:
    """`region` is a square without an offset, and `scenery` has patches without faces."""
    side, size = region.columns, region.columns / region.width
    does = Chances(*(rng.random(len(chances)) < chances))
    image: Array = crop(portrait.grey, portrait.pose, region).astype(np.float32)
    marks, head = portrait.marks * size + side / 2, portrait.head
    if does.scenery or does.backlight:
        person = _person_stencil(portrait, region, not does.backlight and rng.random() < 0.5, rng)
    if does.glasses:
        draw_glasses(image, marks, size, rng)
    if masked := does.mask and not portrait.masked:
        draw_mask(image, marks, size, head[0], rng)
    if does.turn and np.abs(head).max() < FRONTAL:
        turn = rng.uniform(-MAX_TURN, MAX_TURN, 2) * (rng.random(2) < (0.5, 0.8))
        image, head = turned(image, region, *turn), head + turn
    if does.backlight:
        wall = rng.uniform(170, 255) * (1 - person)
        least = min(DARKEST_FACE / (float((image * person).sum() / person.sum()) + 1), 1)
        image = (image * person * max(rng.uniform(0.2, 0.8), least) + wall).astype(np.float32)
    elif does.scenery:
        behind = cv2.resize(scenery[rng.integers(len(scenery))], (side, side)).astype(np.float32)
        plain = rng.random() < 0.3
        image = image * person + (1 - person) * (rng.uniform(0, 255) if plain else behind)
    covered, hidden = False, masked or portrait.masked
    # At most one of these, or too little of the face would be left to call it one.
    if does.obstacle and not hidden:
        covered, hidden = _obstruct(image, marks, size, rng)
    elif does.cut and not hidden:
        hidden = _cut_by_frame(image, marks, size, rng)
    if rng.random() < 0.5:
        image, head = image[:, ::-1], head * (-1, 1)
    return Staged(cv2.convertScaleAbs(image), region.middle, head, covered, hidden)


@functools.cache
def _face_grid(region: Region) -> tuple[Array, Array, Array]:
    """Each pixel's place in face sizes, and its depth on a generic face, towards the camera."""
    line = (np.arange(region.columns, dtype=np.float32) + 0.5) / region.columns - 0.5
    across, down = np.meshgrid(line * region.width, line * region.width)
    head = np.exp(-(((across / 0.46) ** 2 + ((down - 0.05) / 0.72) ** 2) ** 2))
    nose = np.exp(-((across / 0.1) ** 2) - ((down - 0.06) / 0.15) ** 2)
    # Zero at the depth of the rigid points' centre, so that the pose stays where it is.
    return across, down, 0.45 * head + 0.11 * nose - 0.33


def turned(image: Array, region: Region, yaw: float, pitch: float) -> Array:
    across, down, depth = _face_grid(region)
    size, middle = region.columns / region.width, region.columns / 2 - 0.5
    seen = depth
    for _ in range(2):  # each round looks the depth up nearer to where the pixel came from
        columns = (across - seen * math.sin(yaw)) * (size / math.cos(yaw)) + middle
        rows = (down + seen * math.sin(pitch)) * (size / math.cos(pitch)) + middle
        seen = cv2.remap(depth, columns, rows, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
    return cv2.remap(image, columns, rows, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)


def _person_stencil(portrait: Portrait, region: Region, square: bool, rng: Generator) -> Array:
    """1 on the head and neck or, if `square`, on the whole photograph."""
    if square:
        to_image = region.to_image(portrait.pose)
        flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
        whole = np.ones(portrait.grey.shape, np.float32)
        return cv2.warpAffine(whole, to_image, (region.columns, region.rows), flags=flags)
    across, down, _ = _face_grid(region)
    across = across + 0.05 * float(portrait.head[0])
    wide, tall, neck = rng.uniform((0.43, 0.62, 0.15), (0.62, 0.85, 0.4)).tolist()
    inside_head = 1 - np.hypot(across / wide, (down + 0.06) / tall)
    inside_neck = np.minimum(neck - np.abs(across), down)
    return np.clip(np.maximum(inside_head, inside_neck) * rng.uniform(8, 30) + 0.5, 0, 1)


def _obstruct(image: Array, marks: Array, size: float, rng: Generator) -> tuple[bool, bool]:
    before = image.copy()
    draw_obstacle(image, size, rng)
    changed = (image != before).astype(np.uint8)

    def share(centre: Array, width: float, height: float) -> float:
        extent = round(width * size), round(height * size)
        return float(cv2.getRectSubPix(changed, extent, centre.tolist()).mean())

    inner = np.array((0, 0.08 * size)) + len(image) / 2
    mouth = marks[3:].mean(axis=0)
    return share(inner, 0.6, 0.75) > COVERED_SHARE, share(mouth, 0.4, 0.16) > HIDDEN_SHARE


def _cut_by_frame(image: Array, marks: Array, size: float, rng: Generator) -> bool:
    """Repeats the last row or column, as a crop past the frame's edge does."""
    edge = rng.choice(4, p=(0.5, 0.14, 0.18, 0.18))  # bottom, top, right, left
    view = (image, image[::-1], image.T, image.T[::-1])[edge]
    line = round(len(image) / 2 + size * rng.uniform((0.0, 0.22, 0.12, 0.12)[edge], 0.55))
    view[line:] = view[line - 1]
    last_kept = line if edge in (0, 2) else len(image) - line
    mouth = marks[3:, 1] + 0.03 * size if edge < 2 else marks[3:, 0]
    return bool(mouth.max() > last_kept if edge in (0, 2) else mouth.min() < last_kept)
