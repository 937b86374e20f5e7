"""The Muon optimiser (Jordan et al. 2024), for filter banks and on any CPU."""

import math
from typing import Any

import torch
from torch import Tensor, nn

MOMENTUM = 0.95
QUINTIC, ROUNDS = (3.4445, -4.775, 2.0315), 5


def _as_matrix(tensor: Tensor) -> Tensor:
    """A view, as the filters are stored with their channels last."""
    return tensor.permute(0, 2, 3, 1).flatten(1) if tensor.ndim == 4 else tensor


def _orthogonalised(matrix: Tensor) -> Tensor:
    """Newton-Schulz iteration."""
    if len(matrix) > matrix.shape[1]:
        return _orthogonalised(matrix.T).T
    a, b, c = QUINTIC
    matrix = matrix / matrix.norm().clamp(min=1e-7)
    for _ in range(ROUNDS):
        gram = matrix @ matrix.T
        matrix = torch.addmm(matrix, torch.addmm(gram, gram, gram, beta=b, alpha=c), matrix, beta=a)
    return matrix


class Muon(torch.optim.Optimizer):
    """PyTorch's own works in bfloat16, which doubles a step's time on a CPU that emulates it."""

    def __init__(self, weights: list[nn.Parameter], rate: float, weight_decay: float) -> None:
        super().__init__(weights, {"lr": rate, "weight_decay": weight_decay})

    def step(self, closure: Any = None) -> Any:
        (group,) = self.param_groups
        for weight in group["params"]:
            matrix, gradient = _as_matrix(weight.data), _as_matrix(weight.grad)
            mean = self.state[weight].setdefault("momentum_buffer", torch.zeros_like(gradient))
            mean.lerp_(gradient, 1 - MOMENTUM)
            change = _orthogonalised(gradient.lerp(mean, MOMENTUM))
            # Scaled so that a learning rate means what it does for AdamW.
            size = 0.2 * math.sqrt(max(matrix.shape)) * group["lr"]
            matrix.mul_(1 - group["lr"] * group["weight_decay"]).sub_(change, alpha=size)
