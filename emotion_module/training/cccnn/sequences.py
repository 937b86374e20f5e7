"""What the second stage learns from: actors' clips, and sequences made from stills."""

import itertools
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import cv2
import numpy as np
import torch
from numpy.random import Generator
from tqdm import tqdm

from emotion_module.config.resolver import shipped_model
from emotion_module.config.settings import Settings
from emotion_module.core.arrays import Image
from emotion_module.core.timeline import Timeline
from emotion_module.datasets.sample import Sample
from emotion_module.recognizers.cccnn.network import InputBuffer, Inputs
from emotion_module.training.cccnn.networks import DefaultNetwork
from emotion_module.training.common.pretrain import Aligned
from emotion_module.vision.crops import Region, crop
from emotion_module.vision.finder import Finder
from emotion_module.vision.follower import Follower
from emotion_module.vision.history import FRAME_SPACING, FRAMES
from emotion_module.vision.likeness import Likeness
from emotion_module.vision.pose import Pose
from emotion_module.vision.tracker import Tracker

Shot = tuple[Image, Pose, float]
CANVAS = Region(96, 96, 1.5)
CANVAS_POSE = Pose(48, 48, 64)


@dataclass(frozen=True)
class Encoded:
    """Frames, FRAME_SPACING apart, as the trainable part of the network gets them."""

    crossed_face: torch.Tensor
    motion: torch.Tensor


@dataclass(frozen=True)
class Clip:
    sample: Sample
    frames: Encoded


def encode(
    network: DefaultNetwork, inputs: Inputs, shots: Iterable[Shot], skip: int = 0
) -> Encoded | None:
    buffer, kept, due = InputBuffer(inputs), [], -1.0
    for shot in shots:
        pushed = buffer.push(*shot)
        if shot[2] >= due:
            kept.append(pushed)
            due = shot[2] + 0.9 * FRAME_SPACING
    if not kept[skip:]:
        return None
    faces, motion = (
        torch.from_numpy(np.concatenate([pushed[key] for pushed in kept[skip:]]))
        for key in ("face", "motion")
    )
    with torch.no_grad():
        return Encoded(network.cross_face(faces), motion)


def encode_clips(network: DefaultNetwork, inputs: Inputs, samples: list[Sample]) -> list[Clip]:
    finder = Finder(Follower(shipped_model("follower")), Settings().min_face)
    likeness = Likeness(shipped_model("likeness"))
    encoded = (
        encode(network, inputs, _followed(s, Tracker(finder, likeness, itertools.count())))
        for s in tqdm(samples, "following")
    )
    return [Clip(s, frames) for s, frames in zip(samples, encoded, strict=True) if frames]


def _followed(sample: Sample, tracker: Tracker) -> Iterator[Shot]:
    """Each frame in which the live tracker has a face in clear view."""
    timeline = Timeline()
    for frame, time in sample.open().frames:
        tracker.update(frame, timeline.advance(time)[0], 1)
        if poses := [t.pose for t in tracker.tracks if t.visible and not t.obscured_for]:
            yield frame, max(poses, key=lambda pose: pose.size), time


def made_up_motion(before: Aligned, after: Aligned, rng: Generator) -> Iterator[Shot]:
    """Four frames that fade between two photographs, or stay on one, with a camera's faults."""
    first, last = (crop(still.grey, pose, CANVAS) for still, pose in (before, after))
    start, drift = rng.standard_normal((2, 4)) * (
        (0.015, 0.015, 0.03, 0.04),
        (0.006, 0.006, 0.005, 0.01),
    )
    light = cv2.resize(rng.uniform(0.6, 1, (2, 2)), first.shape)
    noise = rng.uniform(0, 8)
    for index in range(FRAMES):
        share = index / (FRAMES - 1)
        image = (first * (1 - share) + last * share) * light + rng.normal(0, noise, first.shape)
        pose = CANVAS_POSE.moved(*(start + drift * index))
        yield image.clip(0, 255).astype(np.uint8), pose, index * FRAME_SPACING
