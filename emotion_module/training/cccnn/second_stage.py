"""Teaches the default network's motion channel, and fits how a resting face is used."""

import copy
from dataclasses import dataclass
from functools import partial
from itertools import accumulate
from typing import Self

import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor
from torch.nn import functional
from tqdm import trange

from emotion_module.labels import EMOTIONS, VALENCE_OF, VALENCES
from emotion_module.recognizers.cccnn.baseline import LASTING_LIMIT, BaselineModel, next_lasting
from emotion_module.recognizers.cccnn.network import Inputs
from emotion_module.training.cccnn.networks import DefaultNetwork
from emotion_module.training.cccnn.sequences import Clip, Encoded, encode, made_up_motion
from emotion_module.training.common.pretrain import TO_VALENCE, Aligned, StillPool, targets_of
from emotion_module.vision.history import FRAME_SPACING, FRAMES

FRAMES_PER_CLIP = 8
# Beside the actors' weight of 1. These keep noise, light and pose from reading as an expression.
STEADY_WEIGHT, PHOTOGRAPHS_WEIGHT = 0.1, 0.05
# People show a robot much less than a photograph's peak: this share of its change must count.
FAINT_SHARE, FAINT_WEIGHT = 0.28, 0.3
SILENT_FRAMES, TALKING_WEIGHT = 4, 0.12
GAIN_PENALTY, REST_PENALTY = 0.002, 0.01
# Negative clips are the faintest, and would otherwise be given up for the other two.
VALENCE_WEIGHTS = torch.tensor([1.0, 1.6, 1.0])


@dataclass(frozen=True)
class MadeUp:
    """Pairs of sequences from stills: a person's neutral photograph, and then `now`."""

    rest: Encoded
    now: Encoded
    targets: Tensor
    same_photograph: Tensor
    clear: Encoded  # stills whose voters agree on an emotion
    clear_emotions: Tensor

    @classmethod
    def draw(
        cls, network: DefaultNetwork, inputs: Inputs, pool: StillPool, count: int, rng: Generator
    ) -> Self:
        albums: dict[str | None, list[Aligned]] = {}
        for aligned in (aligned for corpus in pool.training for aligned in corpus):
            albums.setdefault(aligned[0].subject, []).append(aligned)
        neutral = [a for album in albums.values() for a in album if a[0].target[0] >= 0.8]
        pairs, rests, nows = [], [], []
        for _ in trange(count, desc="making sequences"):
            rest = neutral[rng.integers(len(neutral))]
            album = albums[rest[0].subject] if rest[0].subject and rng.random() < 0.8 else [rest]
            now = album[rng.integers(len(album))]
            before = rest if rng.random() < 0.2 else now
            pairs.append((rest, now))
            rests.append(encode(network, inputs, made_up_motion(rest, rest, rng), FRAMES - 1))
            nows.append(encode(network, inputs, made_up_motion(before, now, rng), FRAMES - 1))
        targets = torch.from_numpy(np.stack([now[0].target for _, now in pairs]))
        same = torch.tensor([rest is now for rest, now in pairs])
        stills = [a for album in albums.values() for a in album if a[0].target[1:].max() >= 0.7]
        clear = [stills[index] for index in rng.integers(len(stills), size=count)]
        shown = [encode(network, inputs, [(still.grey, pose, 0.0)]) for still, pose in clear]
        emotions = targets_of(clear).argmax(dim=1)
        return cls(_join(rests), _join(nows), targets, same, _join(shown), emotions)


def _join(parts: list[Encoded | None]) -> Encoded:
    present = [part for part in parts if part]
    return Encoded(
        torch.cat([p.crossed_face for p in present]), torch.cat([p.motion for p in present])
    )


def _log_odds(network: DefaultNetwork, frames: Encoded, moving: bool = True) -> Tensor:
    logits, _ = network.join(frames.crossed_face, frames.motion * moving)
    return logits - logits[:, :1]


def _clip_loss(log_odds: Tensor, emotions: Tensor) -> Tensor:
    """Of each clip's mean answer. The floor keeps a clip acted too faintly from ruling the fit."""
    probabilities = log_odds.softmax(dim=2).mean(dim=1)
    valence = (probabilities @ TO_VALENCE * TO_VALENCE[emotions]).sum(dim=1)
    emotion = probabilities.gather(1, emotions[:, None])[:, 0]
    counts = TO_VALENCE[emotions].sum(dim=0).clamp(min=1)
    weights = TO_VALENCE[emotions] @ (VALENCE_WEIGHTS / counts) / len(VALENCES)
    return -(((valence + 0.01).log() + 0.3 * (emotion + 0.01).log()) * weights).sum()


def _pairs(clips: list[Clip]) -> list[tuple[int, int]]:
    """Each clip with each other, neutral, clip of its person."""
    return [
        (index, rest)
        for index, clip in enumerate(clips)
        for rest, other in enumerate(clips)
        if rest != index
        and other.sample.subject == clip.sample.subject
        and VALENCE_OF[other.sample.label] == "neutral"
    ]


def _emotions(clips: list[Clip], pairs: list[tuple[int, int]]) -> Tensor:
    return torch.tensor([EMOTIONS.index(clips[index].sample.label) for index, _ in pairs])


def _changes(odds: list[Tensor], rests: list[Tensor]) -> Tensor:
    """2 x clips x frames x emotions: each change from rest, and its lasting part."""
    changes = []
    for clip, rest in zip(odds, rests, strict=True):
        change = (clip - rest).numpy()
        lasting = accumulate(
            change, partial(next_lasting, elapsed=FRAME_SPACING), initial=0 * change[0]
        )
        spread = np.linspace(0, len(change) - 1, FRAMES_PER_CLIP).astype(int)
        changes.append(np.stack((change, list(lasting)[1:]))[:, spread])
    return torch.from_numpy(np.stack(changes, axis=1))


def _held(change: Tensor) -> Tensor:
    return torch.stack((change, change.clamp(-LASTING_LIMIT, LASTING_LIMIT)))


def fit_baseline(network: DefaultNetwork, clips: list[Clip], made_up: MadeUp) -> BaselineModel:
    pairs = _pairs(clips)
    emotions, same = _emotions(clips, pairs), made_up.same_photograph
    with torch.no_grad():
        odds = [_log_odds(network, clip.frames) for clip in clips]
        resting = _log_odds(network, made_up.rest)
        photographs = _held(_log_odds(network, made_up.now) - resting)
        faint = _held(FAINT_SHARE * (_log_odds(network, made_up.clear) - resting.mean(dim=0)))
    acted = _changes([odds[i] for i, _ in pairs], [odds[rest].mean(dim=0) for _, rest in pairs])
    # A clip opens before its speech does, which gives a silent rest to set the talking against.
    neutral = [o for o, clip in zip(odds, clips, strict=True) if clip.sample.label == "neutral"]
    talking = _changes(neutral, [o[:SILENT_FRAMES].mean(dim=0) for o in neutral])
    weights = STEADY_WEIGHT * same / same.sum() + PHOTOGRAPHS_WEIGHT * ~same / (~same).sum().clamp(
        min=1
    )
    prior = resting.mean(dim=0)[1:]
    rest_odds, gain = prior.clone().requires_grad_(), torch.full_like(prior, 0.3).requires_grad_()
    optimizer = torch.optim.LBFGS([rest_odds, gain], max_iter=60, line_search_fn="strong_wolfe")

    def parameters() -> tuple[Tensor, Tensor]:
        return functional.pad(rest_odds, (1, 0)), functional.pad(gain.abs(), (1, 0))

    def corrected(change: Tensor) -> Tensor:
        typical, gains = parameters()
        return typical + change[0] + gains * change[1]

    def loss() -> Tensor:
        optimizer.zero_grad()
        stills = functional.cross_entropy(corrected(photographs), made_up.targets, reduction="none")
        total = (
            _clip_loss(corrected(acted), emotions)
            + stills @ weights
            + FAINT_WEIGHT * functional.cross_entropy(corrected(faint), made_up.clear_emotions)
            - TALKING_WEIGHT * corrected(talking).log_softmax(dim=2)[..., 0].mean()
            + GAIN_PENALTY * gain.square().sum()
            + REST_PENALTY * (rest_odds - prior).var() * len(prior)
        )
        total.backward()
        return total

    optimizer.step(loss)
    return BaselineModel(*(value.detach().double().numpy().round(3) for value in parameters()))


def train_motion(
    network: DefaultNetwork, clips: list[Clip], made_up: MadeUp, steps: int, rng: Generator
) -> DefaultNetwork:
    """Returns a trained copy. Rest is taken as silent, so talking alone must stay neutral."""
    network = copy.deepcopy(network).eval()
    typical = torch.from_numpy(fit_baseline(network, clips, made_up).typical_rest).float()
    pairs = _pairs(clips)
    emotions = _emotions(clips, pairs)
    with torch.no_grad():
        silent_rests = torch.stack([_log_odds(network, c.frames, False).mean(dim=0) for c in clips])
        still_answers = _log_odds(network, made_up.now, False).softmax(dim=1)
    weights = [*network.motion_channel.parameters(), *network.cross_motion.parameters()]
    optimizer = torch.optim.AdamW(weights, 0.01, weight_decay=0.3)
    network.train()
    for step in range(steps):
        optimizer.param_groups[0]["lr"] = 0.01 * (1 - step / steps)
        chosen = rng.choice(len(pairs), 24)
        frames = _join([_some_frames(clips[pairs[i][0]].frames, rng) for i in chosen])
        odds = _log_odds(network, frames).view(len(chosen), FRAMES_PER_CLIP, -1)
        odds = odds - silent_rests[[pairs[i][1] for i in chosen]][:, None] + typical
        stills = rng.choice(len(still_answers), 64)
        moved = _log_odds(
            network, Encoded(made_up.now.crossed_face[stills], made_up.now.motion[stills])
        )
        loss = _clip_loss(odds, emotions[chosen]) + 2 * functional.cross_entropy(
            moved, still_answers[stills]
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
