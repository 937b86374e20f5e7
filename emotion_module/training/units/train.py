"""Fits the unit table: the units to the teacher's movements, and the emotions to people's votes."""

from typing import Any

import numpy as np
import torch
import yaml
from tqdm import tqdm

from emotion_module.config.resolver import shipped_model
from emotion_module.core.arrays import Array
from emotion_module.core.files import replacing
from emotion_module.labels import ACTION_UNITS
from emotion_module.recognizers.facs.measures import Measurer
from emotion_module.recognizers.facs.unit_table import TABLE_VERSION, turn_of
from emotion_module.training.common.recipe import Job
from emotion_module.training.common.taught_faces import TaughtFace, load_taught
from emotion_module.training.units.anatomy import OPPOSITES, SIDED, WINK
from emotion_module.training.units.network import NEUTRAL_LEVEL, UnitNetwork
from emotion_module.training.units.targets import unit_targets

SURE_VOTES = 0.6
BLINK_GAIN = 1.3  # the teacher gives shut eyes only about 0.6
HEADER = """\
# How measures make action units, and units make emotions. docs/action-units.md explains each key.
# Made by 'emotion-module train units'. To change it, edit a copy and name that with --units.
"""


def lessons_of(faces: list[TaughtFace]) -> tuple[torch.Tensor, torch.Tensor]:
    """Each unit's target, and each emotion's votes."""
    shapes, points, votes = map(
        np.array, zip(*((f.shapes, f.points, f.votes) for f in faces), strict=True)
    )
    return torch.from_numpy(unit_targets(shapes, points, votes)), torch.from_numpy(votes)


def rest_and_spread(values: Array, faces: list[TaughtFace]) -> tuple[Array, Array, Array]:
    """Of neutral faces: each measure's rest and slopes (3 rows), and spread; and every score."""
    turns = np.array([(1, *turn_of(*face.head)) for face in faces])
    is_neutral = np.array([face.votes[0] >= SURE_VOTES and not face.held_out for face in faces])
    trend = np.linalg.lstsq(turns[is_neutral], values[is_neutral])[0]
    off = values - turns @ trend
    spreads = off[is_neutral].std(axis=0) + 1e-5
    return trend, spreads, (off / spreads).astype(np.float32)


def _with_the_others(units: dict[str, dict[str, Any]]) -> dict[str, dict[str, Any]]:
    for unit, side in SIDED.items():
        both = units[unit[:-1]]
        weights = {name: 2 * w for name, w in both["weights"].items() if name.endswith(side)}
        units[unit] = both | {"weights": weights}
    closure = units["AU43"]
    blink = closure | {
        "weights": dict(closure["weights"]),
        "full": round(closure["full"] / BLINK_GAIN, 3),
    }
    return {unit: (units | {"AU45": blink, "AU46": WINK})[unit] for unit in ACTION_UNITS}


def train(job: Job) -> None:
    faces = [face for folder in load_taught(job).values() for face in folder]
    measurer = Measurer(shipped_model("shape"))
    values = np.array(
        [
            list(measurer.measure(measurer.new_fitter(), face.grey, face.pose)[1].values())
            for face in tqdm(faces, "measuring")
        ]
    )
    trend, spreads, scores = rest_and_spread(values, faces)
    unseen = torch.tensor([face.held_out for face in faces])
    inputs, (targets, votes) = torch.from_numpy(scores), lessons_of(faces)
    network = UnitNetwork(measurer.names, targets.numpy())
    network.fit(inputs[~unseen], targets[~unseen], votes[~unseen], job.recipe.steps)
    print(f"held out: {network.describe(inputs[unseen], targets[unseen], votes[unseen])}")
    described = np.round(np.vstack((trend, spreads)).T, 5).tolist()
    content = {
        "version": TABLE_VERSION,
        "credit": job.recipe.credit,
        "neutral_level": NEUTRAL_LEVEL,
        "prototypes": network.prototype_entries(),
        "opposites": [list(pair) for pair in OPPOSITES],
        "units": _with_the_others(network.unit_entries()),
        "measures": {
            name: dict(zip(("rest", "pitch", "yaw", "spread"), row, strict=True))
            for name, row in zip(measurer.names, described, strict=True)
        },
    }
    text = yaml.safe_dump(content, sort_keys=False, default_flow_style=None, width=96)
    with replacing(job.output) as partial:
        partial.write_text(HEADER + text)
