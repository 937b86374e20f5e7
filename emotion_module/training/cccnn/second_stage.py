"""Teaches the default network's motion channel."""

import copy

import torch
from numpy.random import Generator
from torch import Tensor
from torch.nn import functional

from emotion_module.labels import EMOTIONS
from emotion_module.recognizers.cccnn.network import Inputs
from emotion_module.training.cccnn.networks import DefaultNetwork
from emotion_module.training.cccnn.sequences import Clip, Encoded, encode, made_up_motion
from emotion_module.training.common.pretrain import TO_VALENCE, StillPool
from emotion_module.vision.history import FRAMES

FRAMES_PER_CLIP = 8


def _join(parts: list[Encoded | None]) -> Encoded:
    present = [part for part in parts if part]
    return Encoded(
        torch.cat([p.crossed_face for p in present]), torch.cat([p.motion for p in present])
    )


def shaken_stills(
    network: DefaultNetwork, inputs: Inputs, pool: StillPool, count: int, rng: Generator
) -> Encoded:
    shots = (made_up_motion(still, still, rng) for still in pool.draw(count, rng))
    return _join([encode(network, inputs, frames, FRAMES - 1) for frames in shots])


def train_motion(
    network: DefaultNetwork, clips: list[Clip], shaken: Encoded, steps: int, rng: Generator
) -> DefaultNetwork:
    """Returns a trained copy. A camera's shake alone must not change an answer."""
    network = copy.deepcopy(network).eval()
    valences = TO_VALENCE[[EMOTIONS.index(clip.sample.label) for clip in clips]]

    def answers(crossed_face: Tensor, motion: Tensor) -> Tensor:
        return network.join(crossed_face, motion)[0].softmax(dim=1)

    with torch.no_grad():
        still_answers = answers(shaken.crossed_face, 0 * shaken.motion)
    weights = [*network.motion_channel.parameters(), *network.cross_motion.parameters()]
    optimizer = torch.optim.AdamW(weights, 0.01, weight_decay=0.3)
    network.train()
    for step in range(steps):
        optimizer.param_groups[0]["lr"] = 0.01 * (1 - step / steps)
        chosen, stills = rng.choice(len(clips), 24), rng.choice(len(still_answers), 64)
        frames = _join([_some_frames(clips[i].frames, rng) for i in chosen])
        acted = answers(frames.crossed_face, frames.motion).view(len(chosen), FRAMES_PER_CLIP, -1)
        right = (acted.mean(dim=1) @ TO_VALENCE * valences[chosen]).sum(dim=1)
        moved = network.join(shaken.crossed_face[stills], shaken.motion[stills])[0]
        loss = (
            2 * functional.cross_entropy(moved, still_answers[stills]) - (right + 0.01).log().mean()
        )
        optimizer.zero_grad()
        loss.backward()
        optimizer.step()
    return network.eval()


def _some_frames(frames: Encoded, rng: Generator) -> Encoded:
    """Mirrored, reversed in time, scaled and noisy at random, so that no actor is recognised."""
    chosen = rng.choice(len(frames.motion), FRAMES_PER_CLIP)
    motion = frames.motion[chosen] * rng.uniform(0.7, 1.4)
    motion = motion.flip(3) if rng.random() < 0.5 else motion
    motion = -motion.flip(1) if rng.random() < 0.5 else motion
    return Encoded(
        frames.crossed_face[chosen], motion + rng.uniform(0, 0.06) * torch.randn_like(motion)
    )
