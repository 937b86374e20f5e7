"""Teaches the face channel that speech, pose, light, blur and glasses are not expressions."""

import math
from collections.abc import Callable
from typing import NamedTuple

import cv2
import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor
from torch.nn import functional

from emotion_module.core.arrays import Array, Image
from emotion_module.labels import EMOTIONS
from emotion_module.training.cccnn.lessons import NEUTRAL, UNKNOWN, Lesson
from emotion_module.training.cccnn.network import TalkerNetwork
from emotion_module.training.common.augment import as_batch, degrade, jitter, stretched_crop
from emotion_module.training.common.loop import fit
from emotion_module.training.common.movement_teacher import MOVEMENTS
from emotion_module.training.common.pools import Pool
from emotion_module.training.common.recipe import Job
from emotion_module.training.common.staging import Chances, stage
from emotion_module.vision.crops import Region, crop, standardise_face

CANVAS = Region(72, 72, 1.3)
# Expressions are learned mostly from plain views, and what to ignore from pairs of views.
USUAL = Chances(turn=0.15, glasses=0.06, mask=0.01, scenery=0.05, backlight=0.06, cut=0.02)
HARD = Chances(turn=0.65, glasses=0.25, mask=0, scenery=0.15, backlight=0.25)
PAIRED, GRAFTED = 0.14, 0.1  # shares of a batch
SHARP = 50  # pixels; a face this large is worth seeing twice
# How often the network is told of speech: on frames of talk, and on photographs.
SPEECH_IN_TALK, SPEECH_IN_STILLS = 0.75, 0.25
PAIR_WEIGHT, MOVEMENT_WEIGHT = 0.12, 1.0
MOVEMENT_WEIGHTS = torch.tensor([1.0 if name == "smile" else 0.4 for name in MOVEMENTS])
RAISED, LOWERED = 0.45, 0.3  # brows, by the teacher
HAPPINESS, SURPRISE, ANGER = map(EMOTIONS.index, ("happiness", "surprise", "anger"))


class Example(NamedTuple):
    window: Array
    votes: Array
    movements: Array = UNKNOWN
    smiles: float = math.nan
    speech: float = 0.0


def _filmed(canvas: Image, region: Region, rng: Generator, hands: float) -> Array:
    pose = jitter(CANVAS.middle, rng, 0.028, 0.055, 0.07)
    window = stretched_crop(canvas, pose, region, rng)
    return standardise_face(degrade(window, rng, hands))


class Grafts:
    """One person's eyes and brows over another's mouth: a talker's emotion is in the upper face."""

    def __init__(self, stills: list[Lesson], talk: list[Lesson]) -> None:
        def showing(
            emotions: list[int], test: Callable[[Array], bool] = lambda _: True
        ) -> list[Lesson]:
            frontal = (x for x in stills if abs(x.portrait.head[0]) < 0.3 and not x.portrait.masked)
            return [x for x in frontal if x.votes[emotions].sum() >= 0.7 and test(x.movements)]

        calm = showing([0], lambda m: m[1] < LOWERED and m[2] < RAISED)
        moved = showing([*range(SURPRISE, 8)], lambda m: m[1] > LOWERED or m[2] > RAISED)
        frowning, smiling = showing([ANGER], lambda m: m[1] > LOWERED), showing([HAPPINESS])
        gaping = showing([SURPRISE])
        # The upper face, the mouth, which of the two says the emotion, and how often.
        kinds = [
            (calm, talk, 0, 2.0),
            (moved, talk, 0, 3.0),
            (calm, gaping, 0, 1.5),
            (frowning, smiling, 0, 0.7),
            (calm, smiling, 1, 1.5),  # or a seam would mean that the mouth does not count
        ]
        self._kinds = Pool(([k[:3]] if k[0] and k[1] else [] for k in kinds), (k[3] for k in kinds))
        self._down = (np.arange(CANVAS.rows) - CANVAS.middle.y)[:, None] / CANVAS.middle.size

    def draw(self, count: int, region: Region, rng: Generator) -> list[Example]:
        examples = []
        for *groups, deciding in self._kinds.draw(count, rng) if self._kinds.folders else ():
            halves = [group[rng.integers(len(group))] for group in groups]
            upper, lower = (crop(x.portrait.grey, x.portrait.pose, CANVAS) for x in halves)
            seam = np.s_[32:46, 18:54]
            gain = (upper[seam].mean() + 1) / (lower[seam].mean() + 1)
            share = np.clip((self._down - rng.uniform(0.05, 0.12)) / 0.1, 0, 1)
            canvas = cv2.convertScaleAbs(upper + share * (gain * lower - upper))
            window = _filmed(canvas[:, :: rng.integers(2) * 2 - 1], region, rng, hands=0)
            votes = 0.85 * halves[deciding].votes + 0.15 * NEUTRAL
            examples.append(Example(window, votes, speech=float(rng.random() < SPEECH_IN_TALK)))
        return examples


def _log_odds(logits: Tensor) -> Tensor:
    """Of happiness, surprise and the negative emotions, each against all else."""
    log_shares = logits.log_softmax(dim=1)
    groups = (slice(HAPPINESS, SURPRISE), slice(SURPRISE, SURPRISE + 1), slice(SURPRISE + 1, None))
    odds = []
    for group in groups:
        others = torch.cat((log_shares[:, : group.start], log_shares[:, group.stop or 8 :]), dim=1)
        odds.append(log_shares[:, group].logsumexp(dim=1) - others.logsumexp(dim=1))
    return torch.stack(odds, dim=1)


def _where_known(logits: Tensor, targets: Tensor) -> Tensor:
    doubts = functional.binary_cross_entropy_with_logits(
        logits, targets.nan_to_num(), reduction="none"
    )
    return doubts * ~targets.isnan()


def refine(
    job: Job,
    network: TalkerNetwork,
    stills: Pool[Lesson],
    talkers: Pool[Lesson],
    backdrops: list[Image],
    validate: Callable[[], str],
) -> None:
    recipe, region = job.recipe, job.region("face_region")
    grafts = Grafts(*([x for each in pool.folders for x in each] for pool in (stills, talkers)))
    pairs, grafted, talk = (
        math.ceil(s * recipe.batch) for s in (PAIRED, GRAFTED, recipe.talk_share)
    )

    def example(lesson: Lesson, chances: Chances, hands: float, rng: Generator) -> Example:
        staged = stage(lesson.portrait, CANVAS, chances, backdrops, rng)
        window = _filmed(staged.canvas, region, rng, hands)
        if staged.mouth_hidden:
            return Example(window, NEUTRAL)
        speech = rng.random() < (SPEECH_IN_TALK if lesson.talking else SPEECH_IN_STILLS)
        return Example(window, lesson.votes, lesson.movements, lesson.smiles, float(speech))

    def batch_loss(rng: Generator) -> Tensor:
        drawn = stills.draw(max(recipe.batch - pairs - grafted - talk, pairs), rng)
        # Those with no votes teach most in pairs.
        drawn.sort(key=lambda x: (x.portrait.masked, x.portrait.pose.size < SHARP, x.votes.any()))
        plain = [example(x, USUAL._replace(mask=0, cut=0), 0, rng) for x in drawn[:pairs]]
        hard = [example(x, HARD, 0, rng) for x in drawn[:pairs]]
        examples = [
            *plain,
            *(one._replace(speech=twin.speech) for one, twin in zip(hard, plain, strict=True)),
            *(example(x, USUAL, 0.15, rng) for x in (*drawn[pairs:], *talkers.draw(talk, rng))),
            *grafts.draw(grafted, region, rng),
        ]
        windows, *labels = zip(*examples, strict=True)
        votes, movements, smiles, speech = (
            torch.from_numpy(np.array(x, np.float32)) for x in labels
        )
        logits, _, moved = (x.float() for x in network(as_batch(list(windows)), speech[:, None]))
        odds = _log_odds(logits)
        each = (
            functional.cross_entropy(logits, votes, reduction="none")
            + _where_known(odds[:, 0], smiles)
            + MOVEMENT_WEIGHT * _where_known(moved, movements) @ MOVEMENT_WEIGHTS
        )
        # The rule for rest weighs changes in log-odds, so it is those that a view must not move.
        apart = functional.smooth_l1_loss(odds[pairs : 2 * pairs], odds[:pairs])
        return each.mean() + PAIR_WEIGHT * apart

    schedule = {"steps": recipe.refine_steps, "learning_rate": recipe.refine_rate}
    fit(network, batch_loss, recipe.model_copy(update=schedule), job.work / "refine.pt", validate)
