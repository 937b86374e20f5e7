"""The training loop, with its optimisers and its checkpoints."""

import math
import time
from collections.abc import Callable
from pathlib import Path

import numpy as np
import torch
from torch import nn
from tqdm import tqdm

from emotion_module.core.files import replacing
from emotion_module.errors import UserError
from emotion_module.training.common.muon import Muon
from emotion_module.training.common.recipe import Recipe

CHECKPOINT_VERSION = 1
CHECKPOINT_SECONDS = 60
WARM_UP_SHARE = 0.02
# A checkpoint resumes whatever these are. A later stage gives its schedule as `steps`.
NOT_IN_CHECKPOINT = (
    "credit",
    "clips",
    "made_up_sequences",
    "motion_steps",
    "smile_bias",
    "refine_steps",
    "refine_rate",
    "motion_region",
)


def _optimizers(network: nn.Module, recipe: Recipe) -> list[torch.optim.Optimizer]:
    parameters = [p for p in network.parameters() if p.requires_grad]
    rate = recipe.learning_rate
    if recipe.optimizer == "momentum":
        return [torch.optim.SGD(parameters, rate, 0.9, weight_decay=recipe.weight_decay)]
    if recipe.optimizer == "adamw":
        return [torch.optim.AdamW(parameters, rate, weight_decay=recipe.weight_decay, fused=True)]
    inner = [p for p in parameters if p.ndim > 1 and min(p.shape[:2]) >= 16]
    rest = [p for p in parameters if all(p is not weight for weight in inner)]
    return [Muon(inner, rate, recipe.weight_decay), torch.optim.AdamW(rest, rate, weight_decay=0.0)]


def fit(
    network: nn.Module,
    batch_loss: Callable[[np.random.Generator], torch.Tensor],
    recipe: Recipe,
    checkpoint: Path,
    validate: Callable[[], str] = str,
) -> None:
    """Trains in place. Each step seeds itself, so a resumed run equals an unbroken one."""
    network.to(memory_format=torch.channels_last)  # type: ignore[call-overload]
    optimizers = _optimizers(network, recipe)
    first = _resume(checkpoint, recipe, network, optimizers)
    weights = [p for p in network.parameters() if p.ndim > 1]
    # Without the hardware for it, bfloat16 is emulated and many times slower than float32.
    bfloat16 = torch.cpu._is_avx512_bf16_supported()
    saved, mean_loss, score = time.monotonic(), 0.0, ""
    progress = tqdm(range(first, recipe.steps), checkpoint.stem, recipe.steps, initial=first)
    network.train()
    for step in progress:
        done = (step + 0.5) / recipe.steps
        rate = recipe.learning_rate * min(done / WARM_UP_SHARE, (1 + math.cos(math.pi * done)) / 2)
        torch.manual_seed(recipe.seed * recipe.steps + step)
        # A cached weight that was first cast under no_grad would get no gradient.
        with torch.autocast("cpu", torch.bfloat16, enabled=bfloat16, cache_enabled=False):
            loss = batch_loss(np.random.default_rng((recipe.seed, step)))
        mean_loss += (loss.item() - mean_loss) / min(step - first + 1, 100)
        if recipe.l1:
            loss = loss + recipe.l1 * sum(weight.abs().sum() for weight in weights)
        network.zero_grad()
        loss.backward()
        for optimizer in optimizers:
            optimizer.param_groups[0]["lr"] = rate
            optimizer.step()
        if time.monotonic() - saved > CHECKPOINT_SECONDS or step + 1 == recipe.steps:
            _save(checkpoint, recipe, step + 1, network, optimizers)
            network.eval()
            with torch.no_grad():
                score = validate()
            network.train()
            saved = time.monotonic()
        progress.set_postfix_str(f"loss {mean_loss:.3f} {score}", refresh=False)
    network.eval()


def _identity(recipe: Recipe) -> dict[str, object]:
    return recipe.model_dump(mode="json", exclude=set(NOT_IN_CHECKPOINT))


def _save(
    path: Path,
    recipe: Recipe,
    step: int,
    network: nn.Module,
    optimizers: list[torch.optim.Optimizer],
) -> None:
    state = {
        "version": CHECKPOINT_VERSION,
        "recipe": _identity(recipe),
        "step": step,
        "network": network.state_dict(),
        "optimizers": [optimizer.state_dict() for optimizer in optimizers],
    }
    with replacing(path) as partial, partial.open("wb") as file:
        torch.save(state, file)


def _resume(
    path: Path, recipe: Recipe, network: nn.Module, optimizers: list[torch.optim.Optimizer]
) -> int:
    if not path.exists():
        return 0
    state = torch.load(path, weights_only=True)
    # Through Recipe, so that a key that was added since has its default.
    stored = {key: value for key, value in state["recipe"].items() if value != []}
    if state["version"] != CHECKPOINT_VERSION or _identity(Recipe(**stored)) != _identity(recipe):
        raise UserError(f"{path} comes from another recipe; delete it or choose another --work")
    fresh = network.state_dict()
    network.load_state_dict({k: _grown(v, fresh[k]) for k, v in state["network"].items()})
    for optimizer, saved in zip(optimizers, state["optimizers"], strict=True):
        optimizer.load_state_dict(saved)
        for weight, moments in optimizer.state.items():
            moments.update({k: _grown(v, weight) for k, v in moments.items() if "avg" in k})
    return state["step"]


def _grown(saved: torch.Tensor, now: torch.Tensor) -> torch.Tensor:
    """A layer that has gained outputs since the checkpoint starts those at zero."""
    if not saved.ndim or len(saved) == len(now):
        return saved
    return torch.cat((saved, torch.zeros_like(now[len(saved) :])))
