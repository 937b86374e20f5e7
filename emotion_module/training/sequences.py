"""Labelled clips, as the live tracker frames them."""

import itertools
from collections.abc import Iterator

from emotion_module.arrays import Image
from emotion_module.datasets.sample import Sample
from emotion_module.settings import Settings
from emotion_module.timeline import Timeline
from emotion_module.vision.finder import Finder
from emotion_module.vision.pose import Pose
from emotion_module.vision.tracker import Tracker


def followed_frames(sample: Sample, finder: Finder) -> Iterator[tuple[Image, Pose, float]]:
    """Each frame in which the largest face is in clear view, with its pose and time."""
    source, tracker, timeline = sample.open(), Tracker(finder, itertools.count()), Timeline()
    for frame, time in source.frames:
        if source.is_still:
            poses = list(finder.in_still(frame))
        else:
            tracker.update(frame, timeline.advance(time)[0], Settings.max_faces)
            poses = [t.pose for t in tracker.tracks if t.visible and not t.obscured_for]
        if poses:
            yield frame, max(poses, key=lambda pose: pose.size), time
