"""One face's ring buffer of recent crops."""

from bisect import bisect
from collections import deque
from itertools import pairwise

import cv2
import numpy as np

from emotion_module.core.arrays import Image
from emotion_module.vision.crops import Region, crop
from emotion_module.vision.pose import Pose

FRAMES = 4
# The four frames are this many seconds apart, so motion looks the same at any frame rate.
FRAME_SPACING = 1 / 15
SPAN = (FRAMES - 1) * FRAME_SPACING
KEEP, STALE = SPAN + FRAME_SPACING, 2 * SPAN  # seconds
MAX_KEPT = 64


class CropHistory:
    def __init__(self, region: Region) -> None:
        self._region = region
        self._kept: deque[tuple[float, Pose, Image]] = deque(maxlen=MAX_KEPT)

    def add(self, frame: Image, pose: Pose, time: float) -> None:
        self.keep(crop(frame, pose, self._region), pose, time)

    def keep(self, window: Image, pose: Pose, time: float) -> None:
        """For a window that is already cut."""
        # A slow camera's last frame is kept, or nothing would ever seem to move.
        while self._kept and time - self._kept[0][0] > (STALE if len(self._kept) == 1 else KEEP):
            self._kept.popleft()
        self._kept.append((time, pose, window))

    def frames(self, follow_face: bool = True) -> list[Image]:
        """Four crops, oldest first. A face that has just come repeats its first one.

        Without `follow_face`, all are cut at the newest one's place, so that the head moves.
        """
        now, newest, _ = self._kept[-1]
        times = [time for time, _, _ in self._kept]
        borders = [(earlier + later) / 2 for earlier, later in pairwise(times)]
        chosen = [
            self._kept[bisect(borders, now - SPAN + n * FRAME_SPACING)] for n in range(FRAMES)
        ]
        return [
            window if follow_face or pose == newest else self._recut(window, pose, newest)
            for _, pose, window in chosen
        ]

    def _recut(self, window: Image, cut_at: Pose, wanted: Pose) -> Image:
        from_image = cv2.invertAffineTransform(self._region.to_image(cut_at))
        return cv2.warpAffine(
            window,
            from_image @ np.vstack((self._region.to_image(wanted), (0, 0, 1))),
            window.shape[::-1],
            flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP,
            borderMode=cv2.BORDER_REPLICATE,
        )
