"""Building blocks. Export folds each batch norm into its convolution."""

import torch
from torch import Tensor, nn


def convolution(
    inputs: int, outputs: int, stride: int = 1, kernel: int = 3, padded: bool = True
) -> nn.Sequential:
    return nn.Sequential(
        nn.Conv2d(inputs, outputs, kernel, stride, kernel // 2 * padded, bias=False),
        nn.BatchNorm2d(outputs),
        nn.ReLU(inplace=True),
    )


class Residual(nn.Module):
    def __init__(self, width: int) -> None:
        super().__init__()
        self.branch = nn.Sequential(convolution(width, width), convolution(width, width)[:2])

    def forward(self, maps: Tensor) -> Tensor:
        return torch.relu(maps + self.branch(maps))


class Shunting(nn.Module):
    """Shunting inhibition, S = v / (a + V), where v and V are separate rectified convolutions."""

    DECAY = 1.0

    def __init__(
        self, inputs: int, outputs: int, stride: int = 1, kernel: int = 3, padded: bool = True
    ) -> None:
        super().__init__()
        self.excitation = convolution(inputs, outputs, stride, kernel, padded)
        self.inhibition = convolution(inputs, outputs, stride, kernel, padded)

    def forward(self, maps: Tensor) -> Tensor:
        return self.excitation(maps) / (self.DECAY + self.inhibition(maps))
