"""Teaches the motion channel to tell speech from sway, camera shake, light and a starting smile."""

from collections.abc import Sequence

import cv2
import numpy as np
import torch
from numpy.random import Generator
from torch import nn
from torch.nn import functional

from emotion_module.core.arrays import Array, Image
from emotion_module.errors import UserError
from emotion_module.recognizers.cccnn.network import Inputs
from emotion_module.training.cccnn.lessons import TALK_CANVAS, Lesson
from emotion_module.training.cccnn.network import motion_channel
from emotion_module.training.common.augment import as_batch
from emotion_module.training.common.loop import fit
from emotion_module.training.common.pools import Pool
from emotion_module.training.common.recipe import Job
from emotion_module.training.common.staging import turned
from emotion_module.training.common.talkers import Talk
from emotion_module.vision.crops import Region, crop, halve, standardise
from emotion_module.vision.history import FRAME_SPACING, FRAMES, SPAN

SMALL = Region(40, 40, TALK_CANVAS.width)
INSIDE, OUTSIDE = 0.05, 0.3  # seconds from a spoken stretch's edge, where its timing is trusted
LIVELIEST = 0.6  # of a clip without timings, this share is taken for speech, and the rest left out
_DOWN, _ACROSS = (np.mgrid[:40, :40].astype(np.float32) - 19.5) / SMALL.middle.size
_JAW = np.clip((_DOWN - 0.14) / 0.08, 0, 1)
_MOUTH = np.exp(-(((_DOWN - 0.34) / 0.12) ** 2) - (_ACROSS / 0.22) ** 2)
_CORNERS = np.exp(-(((_DOWN - 0.3) / 0.16) ** 2) - ((np.abs(_ACROSS) - 0.2) / 0.14) ** 2)

Frames = Sequence[Image]


def _moments(talk: Talk) -> tuple[list[Frames], list[Frames]]:
    """Four frames at a time: those of speech, and those of silence."""
    small = [halve(canvas) for canvas in talk.canvases]
    ends = talk.times[talk.times >= talk.times[0] + SPAN]
    wanted = ends[:, None] - FRAME_SPACING * np.arange(FRAMES)[::-1]
    indices = np.interp(wanted, talk.times, np.arange(len(small))).round().astype(int)
    stacks: list[Frames] = [[small[index] for index in row] for row in indices]
    if talk.spoken:
        starts, stops = np.array(talk.spoken).T[:, :, None]
        depth = np.minimum(ends - SPAN / 2 - starts, stops - ends + SPAN / 2).max(axis=0)
        speaks, is_silent = depth > INSIDE, depth < -OUTSIDE
    else:
        change = np.array([(cv2.absdiff(s[0], s[-1]) * _MOUTH).sum() for s in stacks] or [0])
        lively = np.convolve(change, np.ones(7), "same")[: len(stacks)]
        speaks, is_silent = lively >= np.quantile([*lively, 0], 1 - LIVELIEST), lively < 0
    return [stacks[i] for i in np.flatnonzero(speaks)], [
        stacks[i] for i in np.flatnonzero(is_silent)
    ]


def _with_mouth_of(frames: Frames, mouths: Frames) -> Frames:
    return [cv2.blendLinear(m, f, _JAW, 1 - _JAW) for f, m in zip(frames, mouths, strict=True)]


def _smiling(face: Image, smile: Image, rng: Generator) -> Frames:
    """Part of a smile's start: the mouth's corners move up and out, or its teeth fade in."""
    shares = np.clip(rng.uniform(-0.6, 0.8) + rng.uniform(0.08, 0.6) * np.arange(FRAMES), 0, 1)
    if rng.random() < 0.5:
        mouths = [cv2.addWeighted(face, 1 - share, smile, share, 0) for share in shares]
        return _with_mouth_of([face] * FRAMES, mouths)
    pull, size = _CORNERS * rng.uniform(0.02, 0.08), SMALL.middle.size
    maps = ((_ACROSS - s * pull * np.sign(_ACROSS), _DOWN + s * pull) for s in shares.tolist())
    return [cv2.remap(face, x * size + 19.5, y * size + 19.5, cv2.INTER_LINEAR) for x, y in maps]


def _filmed(frames: Frames, inputs: Inputs, rng: Generator) -> Array:
    """Through a camera and a follower, whose faults must not look like speech."""
    frames = frames[::-1] if rng.random() < 0.5 else frames
    steps = np.arange(FRAMES) - 1.5
    if rng.random() < 0.35:
        start, speed = rng.normal(0, 0.15, 2), rng.normal(0, 0.05, 2)
        frames = [
            turned(f, SMALL, *(start + speed * n)) for f, n in zip(frames, steps, strict=True)
        ]
    place, drift, *shakes = rng.standard_normal((2 + FRAMES, 4)) * (1, 1, 1.3, 1.5)
    moves = 0.02 * place + rng.exponential(0.004) * (np.outer(steps, drift) + shakes)
    windows: Array = np.array(
        [
            crop(frame, SMALL.middle.moved(*move), inputs.motion_region)
            for frame, move in zip(frames, moves.tolist(), strict=True)
        ],
        np.float32,
    )
    if rng.random() < 0.3:  # a far face, or the blur of a moving camera
        blurs = rng.uniform(0.3, 1.1) + rng.uniform(0, 0.5, FRAMES) * (rng.random() < 0.5)
        windows = np.array(
            [cv2.GaussianBlur(w, (5, 5), b) for w, b in zip(windows, blurs, strict=True)]
        )
    if rng.random() < 0.25:  # light that changes, unevenly
        light = cv2.resize(rng.normal(0, 0.05, (3, 3)), windows.shape[:0:-1])
        windows = windows * (1 + steps[:, None, None] * light)
    windows = windows * rng.uniform(0.3, 1) + rng.normal(0, rng.exponential(0.8), windows.shape)
    mirrored = windows[:, :, :: rng.integers(2) * 2 - 1].astype(np.float32)
    return inputs.motion_stack([*map(inputs.prepared, mirrored)])


def train_motion(job: Job, inputs: Inputs, talks: list[Talk], stills: list[Lesson]) -> nn.Module:
    """Someone held out of learning expressions may still teach this, if their speech is timed."""
    spoken: dict[str, list[Frames]] = {}
    silences: list[Frames] = []
    for talk in talks:
        if talk.spoken or not talk.held_out:
            speech, silence = _moments(talk)
            spoken.setdefault(talk.subject, []).extend(speech)
            silences += silence
    if not any(spoken.values()):
        raise UserError(f"no face was followed for long enough in {job.recipe.clips}")
    talkers = Pool(spoken.values(), [1.0] * len(spoken))
    faces = [halve(crop(x.portrait.grey, x.portrait.pose, TALK_CANVAS)) for x in stills]
    smiles = [face for face, x in zip(faces, stills, strict=True) if x.movements[0] > 0.5] or faces

    def any_of(items: Sequence, rng: Generator) -> Array:
        return items[int(rng.integers(len(items)))]

    def like(face: Image, others: Frames) -> Frames:
        """In the face's brightness and contrast."""
        mean, deviation = (value.item() for value in cv2.meanStdDev(face))
        shown = standardise(np.vstack(others)) * deviation + mean
        return np.split(shown.clip(0, 255).astype(np.uint8), len(others))

    def example(speech: Frames, speaks: bool, rng: Generator) -> Frames:
        """Both answers come on real video and on photographs, so that neither gives one away."""
        face, kind = any_of(faces, rng), rng.random()
        if speaks:
            return _with_mouth_of([face] * FRAMES, like(face, speech)) if kind < 0.3 else speech
        if kind < 0.2 and silences:
            return list(any_of(silences, rng))
        if kind < 0.4:
            return _with_mouth_of(speech, [speech[0]] * FRAMES)
        face = speech[0] if rng.random() < 0.3 else face
        if kind < 0.7:
            return _smiling(face, like(face, [any_of(smiles, rng)])[0], rng)
        return [face] * FRAMES

    torch.manual_seed(job.recipe.seed)
    network = motion_channel()

    def batch_loss(rng: Generator) -> torch.Tensor:
        speaks = rng.random(job.recipe.batch) < 0.45
        drawn = zip(talkers.draw(len(speaks), rng), speaks, strict=True)
        stacks = as_batch([_filmed(example(*pair, rng), inputs, rng) for pair in drawn])
        answers, wanted = network(stacks).float()[:, 0], torch.from_numpy(speaks).float()
        return functional.binary_cross_entropy_with_logits(answers, wanted)

    schedule = {"steps": job.recipe.motion_steps, "learning_rate": 0.005, "weight_decay": 0.05}
    fit(network, batch_loss, job.recipe.model_copy(update=schedule), job.work / "speech.pt")
    return network
