"""The Viola-Jones search for new faces, spread over frames and limited to what has changed."""

import itertools
import math
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property

import cv2
import numpy as np

from emotion_module.core.arrays import Image
from emotion_module.vision.crops import Region, crop, halve, to_grey
from emotion_module.vision.detectors.cascade import WINDOW, Cascade
from emotion_module.vision.pose import Pose

SCALE_STEP = 1.3
FIRST_SCALE = 1.08  # the cascade also answers a face a little smaller than its window
# Passes alternate between these, so a face that falls between two scales is met on the next.
SCALE_PHASES = (1.0, SCALE_STEP**-0.5, SCALE_STEP**0.25, SCALE_STEP**-0.25)
TILT = math.radians(24)
TILTED_FROM_LEVEL = 2  # tilted passes skip the smallest sizes, which cost the most
BAND_PIXELS = 11_000  # under a millisecond of Viola-Jones
# Work waits until this much of a pass is due, so that it shares one grey image and a warm cache.
BATCH = 0.06
THUMBNAIL = (40, 30)
PASSES_OVER_A_CHANGE = 2
# Even a band that looks the same is searched this often; an odd number meets every phase.
REFRESH_PASSES = 7
# Of windows that pass the cascade around a face. Each is taken as worth 1 in log-odds.
LEAST_SUPPORT, MOST_SUPPORT = 2, 4


@dataclass
class _Band:
    """Rows of the frame, searched for faces of one size and tilt."""

    size: float
    top: float
    bottom: float
    tilted: bool
    cost: float  # its share of a pass
    passes: int = 0
    searched: deque[Image] = field(default_factory=lambda: deque(maxlen=PASSES_OVER_A_CHANGE))


def _plan(shape: tuple[int, ...], smallest: float) -> list[_Band]:
    """Large faces first: they are the nearest people, and the cheapest to find."""
    height, width = shape[:2]
    bands = []
    sizes = (smallest * FIRST_SCALE * SCALE_STEP**level for level in itertools.count())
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


class ViolaJones:
    """`patience` stretches its passes, for when another detector does most of the finding."""

    def __init__(self, patience: float = 1.0) -> None:
        self._cascade = Cascade()
        self.pass_seconds = (0.18 * patience, 1.5 * patience)

    def in_still(self, image: Image, smallest: float) -> Iterator[Pose]:
        """A lone image gets at once every pass that a stream would get in time."""
        return self.new_search(image.shape, smallest).every_phase(image)

    def new_search(self, shape: tuple[int, ...], smallest: float) -> "BandSearch":
        return BandSearch(self._cascade, shape, smallest)

    def support(self, image: Image, pose: Pose) -> float:
        windows = self._cascade.support(image, pose)
        return min(windows, MOST_SUPPORT) if windows >= LEAST_SUPPORT else -math.inf


class BandSearch:
    """Serves frames of one size. It works on a grey copy, halved while the smallest face allows."""

    def __init__(self, cascade: Cascade, shape: tuple[int, ...], smallest: float) -> None:
        self._cascade = cascade
        self._halvings = max(int(math.log2(smallest / (1.2 * WINDOW))), 0)
        self._scale = 2**self._halvings
        self._shape = shape[0] // self._scale, shape[1] // self._scale
        self._smallest = smallest / self._scale
        self._next = 0
        self._credit = 0.0

    @cached_property
    def _bands(self) -> list[_Band]:
        """Not at once: a stream's first frame is already its dearest."""
        return _plan(self._shape, self._smallest)

    def first_look(self, frame: Image) -> Iterator[Pose]:
        """Upright faces only."""
        if upright := [band for band in self._bands if not band.tilted]:
            grey = self._reduced(frame)
            thumbnail = _thumbnail(grey)
            for band in upright:
                band.searched.append(thumbnail)
                yield from self._search(grey, band, 0, grey.shape[1])

    def every_phase(self, image: Image) -> Iterator[Pose]:
        if self._bands:
            grey = self._reduced(image)
            for _, band in itertools.product(SCALE_PHASES, self._bands):
                yield from self._search(grey, band, 0, grey.shape[1])

    def advance(self, frame: Image, passes: float) -> Iterator[Pose]:
        """Does this much of a pass over the frame, going on from the last call."""
        self._credit = min(self._credit + passes, 1.0)
        if self._credit < BATCH or not self._bands:
            return
        grey = self._reduced(frame)
        thumbnail = _thumbnail(grey)
        # A band is begun on any credit, and the debt delays the next batch.
        while self._credit > 1e-9:
            band = self._bands[self._next]
            self._credit -= band.cost
            self._next = (self._next + 1) % len(self._bands)
            left, right = _changed_columns(band, thumbnail, grey.shape)
            band.searched.append(thumbnail)
            if right > left:
                yield from self._search(grey, band, left, right)
            else:
                band.passes += 1

    def _reduced(self, frame: Image) -> Image:
        grey = to_grey(frame)
        for _ in range(self._halvings):
            grey = halve(grey)
        return grey

    def look_everywhere_again(self) -> None:
        for band in self._bands:
            band.searched.clear()

    def _search(self, grey: Image, band: _Band, left: float, right: float) -> Iterator[Pose]:
        size = band.size * SCALE_PHASES[band.passes % len(SCALE_PHASES)]
        roll = (TILT, -TILT)[band.passes % 2] if band.tilted else 0.0
        # The cascade steps two pixels at a time; every other pair of passes takes the ones between.
        margin = 2 + band.passes // 2 % 2 * 2
        band.passes += 1
        step = size / WINDOW
        columns = max(round((right - left) / step) // 2 * 2, WINDOW) + margin
        rows = max(round((band.bottom - band.top) / step) // 2 * 2, WINDOW) + margin
        centre = Pose((left + right) / 2, (band.top + band.bottom) / 2, size, roll)
        window = crop(grey, centre, Region(columns, rows, columns / WINDOW))
        centre = Pose(self._scale * centre.x, self._scale * centre.y, self._scale * size, roll)
        for x, y, _, _ in self._cascade.at_window_size(window):
            yield centre.moved((x - columns / 2) / WINDOW, (y - rows / 2) / WINDOW)


def _thumbnail(grey: Image) -> Image:
    # Two steps, because averaging is fast only by a factor of two.
    return halve(halve(cv2.resize(grey, (4 * THUMBNAIL[0], 4 * THUMBNAIL[1]))))


def _changed_columns(band: _Band, thumbnail: Image, shape: tuple[int, ...]) -> tuple[float, float]:
    """The columns that differ from what any of the last passes saw."""
    height, width = shape[:2]
    if len(band.searched) < PASSES_OVER_A_CHANGE or band.passes % REFRESH_PASSES == 0:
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
