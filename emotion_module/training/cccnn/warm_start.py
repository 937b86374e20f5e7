"""Turns an exported default network back into one that can go on learning."""

from pathlib import Path

import numpy as np
import onnx
import torch
from onnx import numpy_helper
from torch import Tensor, nn

from emotion_module.errors import UserError
from emotion_module.training.cccnn.network import StillNetwork

FILTER_SIZE = 0.05  # the root mean square that filters have after training from scratch


def load_still_network(path: Path, dropout: float, faces: Tensor) -> StillNetwork:
    """`faces` are like those to come. They restore the batch norms that export folded away."""
    graph = onnx.load(path).graph
    values = {t.name: numpy_helper.to_array(t).astype(np.float32) for t in graph.initializer}
    for node in graph.node:
        if node.op_type == "DequantizeLinear" and node.input[0] in values:
            integers, scale = values[node.input[0]], values[node.input[1]]
            values[node.output[0]] = (integers.T * scale).T

    def stored(operation: str, *parts: str) -> list[list[Tensor]]:
        nodes = (
            n for n in graph.node if n.op_type == operation and any(p in n.name for p in parts)
        )
        return [[torch.from_numpy(values[name]) for name in node.input[1:]] for node in nodes]

    network = StillNetwork(dropout).eval()
    layers = [m for m in network.modules() if isinstance(m, nn.Conv2d | nn.BatchNorm2d)]
    try:
        with torch.no_grad():
            filters = stored("Conv", "face_channel", "cross_channel")
            hooks = [
                _unfold(convolution, norm, *weights)
                for convolution, norm, weights in zip(
                    layers[::2], layers[1::2], filters, strict=True
                )
            ]
            (hidden,), (output,) = stored("MatMul", "/hidden"), stored("Gemm", "/output")
            (norm_values,) = stored("BatchNormalization", "/hidden")
            own = [*list(network.hidden.state_dict().values())[:-1], *network.output.parameters()]
            for tensor, value in zip(own, (hidden[0].T, *norm_values, *output), strict=True):
                tensor.copy_(value)
            network(faces)
    except (ValueError, RuntimeError):
        raise UserError(f"{path} does not have the default network's layers") from None
    for hook in hooks:
        hook.remove()
    return network


def _unfold(
    convolution: nn.Module, norm: nn.Module, weight: Tensor, bias: Tensor
) -> torch.utils.hooks.RemovableHandle:
    scale = weight.square().mean(dim=(1, 2, 3)).sqrt().clamp(min=1e-6) / FILTER_SIZE
    convolution.state_dict()["weight"].copy_(weight / scale[:, None, None, None])

    def fit_to(_: nn.Module, inputs: tuple[Tensor]) -> None:
        variance, mean = torch.var_mean(inputs[0], dim=(0, 2, 3))
        fitted = {"weight": scale * (variance + 1e-5).sqrt(), "bias": scale * mean + bias}
        norm.load_state_dict({**fitted, "running_mean": mean, "running_var": variance}, False)

    return norm.register_forward_pre_hook(fit_to)
