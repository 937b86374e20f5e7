"""Fits the unit table. There are no action-unit labels, so emotion classes stand in for them."""

from typing import Any

import numpy as np
import torch
import yaml
from tqdm import tqdm

from emotion_module.config.resolver import shipped_model
from emotion_module.core.arrays import Array
from emotion_module.core.files import replacing
from emotion_module.labels import ACTION_UNITS, EMOTIONS, VALENCE_OF
from emotion_module.recognizers.facs import recognizer
from emotion_module.recognizers.facs.dynamics import A, E, F
from emotion_module.recognizers.facs.measures import Measurer
from emotion_module.recognizers.facs.unit_table import FACS_EMOTIONS, TABLE_VERSION, UnitTable
from emotion_module.training.common.recipe import Job
from emotion_module.training.common.still_pool import StillPool
from emotion_module.training.units import anatomy as unit_anatomy

SURE_VOTES = 0.6
FULL_PERCENTILE = 85  # of the faces that show a unit, these many are at 1 or below
MIN_FULL, UNLABELLED_FULL = 2.0, 3.0
# An emotion class is not a unit, so every measure that anatomy names keeps a part of the weight.
EQUAL_SHARE = 0.4
NEUTRAL_LEVEL = 0.4
MIN_MEMBER_WEIGHT = 0.15  # of a unit in an emotion's prototype
SMILE_VETO = 0.8  # a smile also narrows the eyes and lifts the lip, which anger must not count
SMILE_SENSITIVITY = 1.2  # smiles at a robot are fainter than those in photographs
NEUTRAL_WEIGHT = 2.5  # to see an emotion in a resting face is the worse mistake
HEADER = """\
# How measures make action units, and units make emotions. docs/action-units.md explains each key.
# Made by 'emotion-module train units'. To change it, edit a copy and name that with --units.
"""


def _held(drive: Any) -> Any:
    """Where a competing layer settles under a constant drive, without its weak feedback."""
    return drive / (A + drive)


def _habituated(inputs: Array) -> Array:
    return inputs * E / (E + F * inputs)


def _signs(measures: str) -> dict[str, int]:
    words = [word.replace("*", side) for word in measures.split() for side in ("left", "right")]
    return {word.lstrip("-"): -1 if word[0] == "-" else 1 for word in words}


def _other_side(name: str) -> str:
    stem, _, side = name.rpartition("_")
    return {"left": f"{stem}_right", "right": f"{stem}_left"}.get(side, name)


def _discriminating(showing: Array, neutral: Array) -> Array:
    """Non-negative weights that sum to 1 and best tell the two groups apart (Fisher's, shrunk)."""
    gap = showing.mean(axis=0) - neutral.mean(axis=0)
    scatter = np.cov(neutral.T) + 0.5 * np.eye(len(gap))
    weights = np.zeros(len(gap))
    for index in list(range(len(gap))) * 50:
        weights[index] = max(
            weights[index] + (gap - scatter @ weights)[index] / scatter[index, index], 0
        )
    return weights / max(weights.sum(), 1e-9)


def _fit_units(scores: dict[str, Array], votes: Array, in_first: Array) -> dict[str, Any]:
    """`scores` are in spreads. Classes are compared within one corpus, whose faces are alike."""
    is_neutral = votes[:, 0] >= SURE_VOTES
    units = {}
    for unit in ACTION_UNITS:
        side = unit_anatomy.SIDED.get(unit)
        anatomy = unit_anatomy.ANATOMY[unit[:-1] if side else unit]
        signs = _signs(anatomy.measures)
        signed = np.column_stack([sign * scores[name] for name, sign in signs.items()])
        shown = votes[:, [EMOTIONS.index(e) for e in anatomy.shown_in]].sum(axis=1) >= SURE_VOTES
        weights = np.ones(len(signs))
        if anatomy.shown_in:
            fitted = _discriminating(signed[shown & in_first], signed[is_neutral & in_first])
            mirror = [list(signs).index(_other_side(name)) for name in signs]
            weights = EQUAL_SHARE / len(signs) + (1 - EQUAL_SHARE) * (fitted + fitted[mirror]) / 2
        if side:
            weights *= [name.endswith(side) for name in signs]
        weights /= weights.sum()
        sums = signed @ weights
        full = np.percentile(sums[shown], FULL_PERCENTILE) if anatomy.shown_in else UNLABELLED_FULL
        units[unit] = {
            "weights": {
                n: round(float(s * w), 3)
                for (n, s), w in zip(signs.items(), weights, strict=True)
                if w
            },
            "full": round(max(float(full), MIN_FULL), 2),
            "spread": round(float(sums[is_neutral].std()), 2),
            "smoothing": anatomy.smoothing,
        }
    return units


def _fit_prototypes(units: Array, votes: Array, steps: int) -> dict[str, dict[str, float]]:
    signs = torch.tensor(
        [
            [
                1.0 if u in unit_anatomy.PROTOTYPES[e] else -float(u in unit_anatomy.EMOTIVE_UNITS)
                for u in ACTION_UNITS
            ]
            for e in FACS_EMOTIONS
        ]
    )
    floors = MIN_MEMBER_WEIGHT * (signs > 0)
    for row, emotion in zip(floors, FACS_EMOTIONS, strict=True):
        if VALENCE_OF[emotion] == "negative":
            row[ACTION_UNITS.index("AU12")] = SMILE_VETO
    sizes = torch.where(signs > 0, 0.2, 0.02).requires_grad_()
    inputs, targets = torch.from_numpy(units).float(), torch.from_numpy(votes[:, :7])
    targets = targets / targets.mean(dim=0) ** 0.5  # rare emotions would otherwise never win
    targets[:, 0] *= NEUTRAL_WEIGHT
    optimizer = torch.optim.Adam([sizes], 0.01)
    for _ in range(steps):
        evidence = (inputs @ (signs * sizes).T).clamp(min=0)
        strengths = (_held(evidence) / NEUTRAL_LEVEL) ** recognizer.SHARPNESS
        strengths = torch.nn.functional.pad(strengths, (1, 0), value=1.0)
        probabilities = strengths / strengths.sum(dim=1, keepdim=True)
        loss = (
            -(targets * (probabilities + 0.02).log()).sum(dim=1).mean()
            + 0.005 * sizes.square().sum()
        )
        optimizer.zero_grad()
        loss.backward()
        optimizer.step()
        sizes.data.clamp_(min=floors)
    sizes.data[FACS_EMOTIONS.index("happiness")] *= SMILE_SENSITIVITY
    return {
        emotion: {u: round(w, 2) for u, w in zip(ACTION_UNITS, row, strict=True) if abs(w) >= 0.03}
        for emotion, row in zip(FACS_EMOTIONS, (signs * sizes).tolist(), strict=True)
    }


def train(job: Job) -> None:
    pool, measurer = StillPool.load(job), Measurer(shipped_model("shape"))
    stills = [aligned for corpus in pool.training.values() for aligned in corpus]
    in_first = np.arange(len(stills)) < len(next(iter(pool.training.values())))
    measured = [
        measurer.measure(measurer.new_fitter(), s.grey, pose)
        for s, pose, _ in tqdm(stills, "measuring")
    ]
    values = np.array([list(measures.values()) for _, measures in measured])
    turns = np.array([(1, *fit.turn) for fit, _ in measured])
    votes = np.array([still.target for still, *_ in stills])
    is_neutral = votes[:, 0] >= SURE_VOTES
    trend = np.linalg.lstsq(turns[is_neutral], values[is_neutral])[0]
    spreads = (values - turns @ trend)[is_neutral].std(axis=0)
    scores = dict(zip(measurer.names, ((values - turns @ trend) / spreads).T, strict=True))
    units = _fit_units(scores, votes, in_first)
    content: dict[str, Any] = {
        "credit": job.recipe.credit,
        "neutral_level": NEUTRAL_LEVEL,
        "prototypes": {emotion: {} for emotion in FACS_EMOTIONS},
        "opposites": [list(pair) for pair in unit_anatomy.OPPOSITES],
        "units": units,
        "measures": {
            name: dict(
                zip(
                    ("rest", "pitch", "yaw", "spread"),
                    np.round((*column, spread), 5).tolist(),
                    strict=True,
                )
            )
            for name, column, spread in zip(measurer.names, trend.T, spreads, strict=True)
        },
    }
    table = UnitTable.from_mapping(content, measurer.names)
    sums = np.array([table.sums(measures, fit.turn) for fit, measures in measured])
    active = recognizer.activations(table, sums)
    content["prototypes"] = _fit_prototypes(_held(_habituated(active)), votes, job.recipe.steps)
    text = yaml.safe_dump(
        {"version": TABLE_VERSION, **content}, sort_keys=False, default_flow_style=None, width=96
    )
    with replacing(job.output) as partial:
        partial.write_text(HEADER + text)
