"""Plays a source as a camera would: at its own pace, and again if asked."""

from collections.abc import Callable, Iterator

from emotion_module.core.arrays import Image
from emotion_module.media.sources import Source

STILL_SECONDS = 2.0


def play(
    open_it: Callable[[], Source],
    now: Callable[[], float],
    wait: Callable[[float], None],
    loop: bool = False,
) -> Iterator[tuple[Image, float]]:
    """Yields each frame when its time has come. A lone image is held for a moment."""
    start, offset = now(), 0.0
    while True:
        source = open_it()
        frames = source.frames
        if source.is_still:
            image, _ = next(frames)
            frames = ((image, i / source.fps) for i in range(round(STILL_SECONDS * source.fps)))
        time = 0.0
        for frame, time in frames:
            wait(max(start + offset + time - now(), 0.0))
            yield frame, offset + time
        if not loop:
            return
        offset += time + 1 / source.fps
