"""The Viola-Jones search for new faces, spread over frames and limited to what has changed."""

import itertools
import math
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass, field

import cv2
import numpy as np

from emotion_module.arrays import Image
from emotion_module.vision.crops import Region, crop, to_grey
from emotion_module.vision.detector import WINDOW, Detector
from emotion_module.vision.pose import Pose

REFERENCE_WIDTH, REFERENCE_HEIGHT = 320, 240
SCALE_STEP = 1.22
# Passes alternate between these, so a face that falls between two scales is met on the next.
SCALE_PHASES = (1.0, SCALE_STEP**-0.5, SCALE_STEP**0.25, SCALE_STEP**-0.25)
TILT = math.radians(24)
TILTED_FROM_LEVEL = 3  # tilted passes skip the smallest sizes, which cost the most
BAND_PIXELS = 11_000  # under a millisecond of Viola-Jones
THUMBNAIL = (40, 30)
# Even a band that looks the same is searched again after this many passes.
REFRESH_PASSES = 16


@dataclass
class _Band:
    """Rows of the frame, searched for faces of one size and tilt."""

    size: float
    top: float
    bottom: float
    tilted: bool
    cost: float  # its share of a pass
    passes: int = 0
    searched: deque[Image] = field(default_factory=lambda: deque(maxlen=len(SCALE_PHASES)))


def smallest_face(shape: tuple[int, ...], at_reference: float) -> float:
    height, width = shape[:2]
    return max(at_reference * min(width / REFERENCE_WIDTH, height / REFERENCE_HEIGHT), WINDOW)


def _plan(shape: tuple[int, ...], smallest: float) -> list[_Band]:
    """Large faces first: they are the nearest people, and the cheapest to find."""
    height, width = shape[:2]
    bands = []
    sizes = (smallest * SCALE_STEP**level for level in itertools.count())
    for level, size in enumerate(
        itertools.takewhile(lambda s: s < 1.1 * min(height, width), sizes)
    ):
        pixels = width * height * (WINDOW / size) ** 2
        count = math.ceil(pixels / BAND_PIXELS)
        edges = np.linspace(0, max(height - size, 0), count + 1).tolist()
        for top, last_top in itertools.pairwise(edges):
            for tilted in (True, False) if level >= TILTED_FROM_LEVEL else (False,):
                bands.append(_Band(size, top, last_top + size, tilted, pixels / count))
    total = sum(band.cost for band in bands)
    for band in bands:
        band.cost /= total
    return bands[::-1]


class Search:
    """Serves frames of one size."""

    def __init__(self, detector: Detector, shape: tuple[int, ...], smallest: float) -> None:
        self._detector = detector
        self._bands = _plan(shape, smallest)
        self._next = 0
        self._credit = 0.0

    def upright_pass(self, frame: Image) -> Iterator[Pose]:
        grey = to_grey(frame)
        for band in self._bands:
            if not band.tilted:
                yield from self._search(grey, band, 0, frame.shape[1])

    def advance(self, frame: Image, passes: float) -> Iterator[Pose]:
        """Does this much of a pass over the frame, going on from the last call."""
        if not self._bands:
            return
        self._credit = min(self._credit + passes, max(passes, 1.0))
        thumbnail = None
        while self._credit >= (band := self._bands[self._next]).cost - 1e-9:
            self._credit -= band.cost
            self._next = (self._next + 1) % len(self._bands)
            if thumbnail is None:
                thumbnail = _thumbnail(frame)
            left, right = _changed_columns(band, thumbnail, frame.shape)
            band.searched.append(thumbnail)
            if right > left:
                yield from self._search(frame, band, left, right)
            else:
                band.passes += 1

    def look_everywhere_again(self) -> None:
        for band in self._bands:
            band.searched.clear()

    def _search(self, frame: Image, band: _Band, left: float, right: float) -> Iterator[Pose]:
        size = band.size * SCALE_PHASES[band.passes % len(SCALE_PHASES)]
        roll = (TILT, -TILT)[band.passes % 2] if band.tilted else 0.0
        # The cascade steps two pixels at a time; every other pair of passes takes the ones between.
        margin = 2 + band.passes // 2 % 2 * 2
        band.passes += 1
        step = size / WINDOW
        columns = max(round((right - left) / step) // 2 * 2, WINDOW) + margin
        rows = max(round((band.bottom - band.top) / step) // 2 * 2, WINDOW) + margin
        centre = Pose((left + right) / 2, (band.top + band.bottom) / 2, size, roll)
        window = crop(frame, centre, Region(columns, rows, columns / WINDOW))
        for x, y, _, _ in self._detector.at_window_size(window):
            yield centre.moved((x - columns / 2) / WINDOW, (y - rows / 2) / WINDOW)


def _thumbnail(frame: Image) -> Image:
    columns, rows = THUMBNAIL
    sampled = cv2.resize(frame, (2 * columns, 2 * rows), interpolation=cv2.INTER_NEAREST)
    return cv2.resize(to_grey(sampled), THUMBNAIL, interpolation=cv2.INTER_AREA)


def _changed_columns(band: _Band, thumbnail: Image, shape: tuple[int, ...]) -> tuple[float, float]:
    """The columns that differ from any of the passes that, together, cover every phase."""
    height, width = shape[:2]
    if len(band.searched) < len(SCALE_PHASES) or band.passes % (REFRESH_PASSES + 1) == 0:
        return 0, width
    columns, rows = THUMBNAIL
    top = 0 if band.tilted else int(band.top / height * rows)
    bottom = rows if band.tilted else math.ceil(band.bottom / height * rows)
    now = thumbnail[top:bottom]
    change = np.maximum.reduce([cv2.absdiff(now, old[top:bottom]) for old in band.searched])
    # A dim room has less contrast, so less counts as a change there.
    changed = np.flatnonzero(change.max(axis=0) > max(4, 0.1 * cv2.mean(now)[0]))
    if not len(changed):
        return 0, 0
    cell = width / columns
    return max(changed[0] * cell - band.size, 0), min((changed[-1] + 1) * cell + band.size, width)
