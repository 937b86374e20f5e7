"""The unit table as a network, so that it can be fitted, and so that points can be taught by it."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from emotion_module.core.arrays import Array
from emotion_module.labels import VALENCE_OF, VALENCES
from emotion_module.recognizers.facs.dynamics import A, E, F
from emotion_module.recognizers.facs.recognizer import SHARPNESS
from emotion_module.recognizers.facs.unit_table import FACS_EMOTIONS
from emotion_module.training.units.anatomy import ANATOMY, PROTOTYPES, VARIANTS, VETOES
from emotion_module.training.units.targets import RELIABLE

CLASSES = ("neutral", *FACS_EMOTIONS)
NEUTRAL_LEVEL = 0.4
# Of a unit's weight in an emotion. Outputs crowd near 0.5, so a veto must be large.
LEAST_CORE, MOST_VARIANT, LEAST_VETO = 0.25, 1.0, 18.0
MOST_QUIET = 0.44  # the output of a unit that is held at half strength
SOFTNESS = 100  # of the corners at zero, so that a unit that is off can still learn
# Weights in the loss.
UNRELIABLE = 0.3  # a unit that the teacher is less good at
EMOTION_WEIGHT = 0.4
NEGATIVE_WEIGHT = 0.48  # to see a negative emotion in a resting face is the worse mistake
GRADING = 0.3  # the CCCNN's log-odds of a smile, down to FAINTEST
PRIOR = 0.02  # straying from equal weights on anatomy's measures
FAINTEST = 0.0005
SHARPEN = 3  # a power of the votes, as most resting faces get a few for sadness


def _other_side(name: str) -> str:
    stem, _, side = name.rpartition("_")
    return {"left": f"{stem}_right", "right": f"{stem}_left"}.get(side, name)


def _held(drive: Tensor) -> Tensor:
    """Where a competing layer settles under a constant drive, without its weak feedback."""
    return drive / (A + drive)


def _settled(intensities: Tensor) -> Tensor:
    return _held(intensities * E / (E + F * intensities))


class UnitNetwork(nn.Module):
    """Takes the measures in `names`, in spreads from rest. `targets` set each unit's scale."""

    def __init__(self, names: Sequence[str], targets: Array) -> None:
        super().__init__()
        self._names, self._mirror = names, [names.index(_other_side(name)) for name in names]
        signs = [[each.signs.get(name, 0.0) for name in names] for each in ANATOMY.values()]
        self._signs = torch.tensor(signs)
        core, variant, veto = (
            torch.tensor([[unit in table.get(e, ()) for unit in ANATOMY] for e in FACS_EMOTIONS])
            for table in (PROTOTYPES, VARIANTS, VETOES)
        )
        self._members = core | variant
        self._is_smile = core[FACS_EMOTIONS.index("happiness")]  # the faintest must count
        self._bounds = (
            LEAST_CORE * core + LEAST_VETO * veto,
            torch.where(variant, MOST_VARIANT, torch.inf),
        )
        self._in_valence = torch.tensor(
            [[1.0 * (VALENCE_OF[c] == v) for v in VALENCES] for c in CLASSES]
        )
        emphasis = np.array([1.0 if unit in RELIABLE else UNRELIABLE for unit in ANATOMY])
        self._unit_weights = torch.tensor(emphasis / emphasis.sum() / (targets.var(axis=0) + 1e-4))
        self.sizes = nn.Parameter(self._signs.abs() / self._signs.abs().sum(dim=1, keepdim=True))
        self.bias = nn.Parameter(-torch.ones(len(ANATOMY)))
        self.log_height = nn.Parameter(torch.tensor(targets.std(axis=0) + 0.01).log())
        self.prototype_sizes = nn.Parameter(torch.where(self._members, 0.3, 0.05))
        self.quiet = nn.Parameter(_settled(torch.tensor(np.median(targets, axis=0))))

    def weights(self) -> Tensor:
        return self._signs * (self.sizes + self.sizes[:, self._mirror]) / 2

    def prototypes(self) -> Tensor:
        return torch.where(self._members, self.prototype_sizes, -self.prototype_sizes)

    def forward(self, scores: Tensor) -> tuple[Tensor, Tensor]:
        """The units' intensities, and the probabilities of CLASSES once the layers have settled."""
        units = self.log_height.exp() * functional.softplus(scores @ self.weights().T + self.bias)
        units = units.clamp(max=1)
        drive = (
            functional.softplus(_settled(units) - self.quiet, beta=SOFTNESS) @ self.prototypes().T
        )
        strengths = (_held(functional.softplus(drive, beta=SOFTNESS)) / NEUTRAL_LEVEL) ** SHARPNESS
        strengths = functional.pad(strengths, (1, 0), value=1.0)
        return units, strengths / strengths.sum(dim=1, keepdim=True)

    def loss(self, scores: Tensor, targets: Tensor, votes: Tensor) -> Tensor:
        """`votes` are for every emotion; contempt has no prototype, and counts only as negative."""
        units, chances = self(scores)
        graded = votes
        votes = functional.normalize(votes**SHARPEN, p=1)
        votes = votes * torch.tensor([1, 1, 1, *[NEGATIVE_WEIGHT] * 5])
        valences = votes[:, :-1] @ self._in_valence + votes[:, -1:] * self._in_valence[-1]
        surprise = -(votes[:, :-1] * (chances + 0.002).log()).sum(dim=1).mean()
        surprise -= (valences * (chances @ self._in_valence + 0.002).log()).sum(dim=1).mean()
        # The rule compares a faint smile with a resting face in log-odds, so those must be graded.
        is_graded, happy = (graded > 0).all(dim=1), CLASSES.index("happiness")
        ours, theirs = ((each[:, happy] + FAINTEST).log() for each in (chances, graded))
        surprise += (
            GRADING * (functional.huber_loss(ours, theirs, reduction="none") * is_graded).mean()
        )
        misses = (units - targets).square().mean(dim=0) @ self._unit_weights.float()
        return misses + EMOTION_WEIGHT * surprise / 2

    def fit(self, scores: Tensor, targets: Tensor, votes: Tensor, steps: int) -> None:
        optimizer, named = torch.optim.Adam(self.parameters(), 0.03), self._signs.abs()
        schedule = torch.optim.lr_scheduler.CosineAnnealingLR(optimizer, steps)
        draws = torch.Generator().manual_seed(0)
        for _ in range(steps):
            rows = torch.randint(len(scores), (4096,), generator=draws)
            shares = self.sizes / (self.sizes.sum(dim=1, keepdim=True) + 1e-6)
            strayed = (shares - named / named.sum(dim=1, keepdim=True)).square().sum()
            penalty = PRIOR * strayed / 3 + 1e-4 * self.prototype_sizes.square().sum()
            optimizer.zero_grad()
            (self.loss(scores[rows], targets[rows], votes[rows]) + penalty).backward()
            optimizer.step()
            schedule.step()
            self.sizes.data.clamp_(min=1e-3).mul_(named)
            self.prototype_sizes.data.clamp_(*self._bounds)
            self.quiet.data.clamp_(0, MOST_QUIET).mul_(~self._is_smile)
        self.requires_grad_(False)

    def unit_entries(self) -> dict[str, dict[str, Any]]:
        """As the table has them, with weights whose sizes sum to 1."""
        entries = {}
        rows = zip(
            self.weights(),
            self.bias.tolist(),
            self.log_height.exp().tolist(),
            self.quiet.tolist(),
            strict=True,
        )
        for (unit, anatomy), (row, bias, height, quiet) in zip(ANATOMY.items(), rows, strict=True):
            gain = float(row.abs().sum())
            weights = dict(zip(self._names, (row / gain).tolist(), strict=True))
            entries[unit] = {
                "weights": {
                    n: round(weights[n], 3) for n in anatomy.signs if abs(weights[n]) > 0.004
                },
                "start": round(-bias / gain, 3),
                "knee": round(1 / gain, 3),
                "full": round(1 / (gain * height), 3),
                "quiet": round(quiet, 3),
                "smoothing": anatomy.smoothing,
            }
        return entries

    def prototype_entries(self) -> dict[str, dict[str, float]]:
        return {
            emotion: {u: round(w, 2) for u, w in zip(ANATOMY, row, strict=True) if abs(w) >= 0.01}
            for emotion, row in zip(FACS_EMOTIONS, self.prototypes().tolist(), strict=True)
        }

    def describe(self, scores: Tensor, targets: Tensor, votes: Tensor) -> str:
        units, chances = self(scores)
        pairs = dict(zip(ANATOMY, zip(units.T, targets.T, strict=True), strict=True))
        fits = (f"{u} {torch.corrcoef(torch.stack(pairs[u]))[0, 1]:.2f}" for u in RELIABLE)
        wanted = (votes[:, :-1] @ self._in_valence).argmax(dim=1)
        is_right = ((chances @ self._in_valence).argmax(dim=1) == wanted).float()
        negative = is_right[wanted == VALENCES.index("negative")].mean()
        return f"{', '.join(fits)}, valence {is_right.mean():.0%}, negative {negative:.0%}"
