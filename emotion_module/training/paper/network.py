"""The published Cross-Channel CNN. It takes a face (Nx1xHxW) and four frames (Nx4xHxW).

A cubic filter is as deep as the stack, so it is a 2D convolution with the frames as its channels.
"""

import torch
from torch import Tensor, nn

from emotion_module.labels import VALENCES
from emotion_module.training.common.layers import Shunting, convolution


class PaperNetwork(nn.Module):
    """Barros, Weber and Wermter (2015), on 64x48 inputs."""

    def __init__(self, dropout: float) -> None:
        super().__init__()
        self.face_channel = nn.Sequential(
            convolution(1, 10, kernel=5, padded=False),
            nn.MaxPool2d(2),
            Shunting(10, 20, kernel=7, padded=False),
            nn.MaxPool2d(2),
        )
        self.motion_channel = nn.Sequential(
            convolution(4, 10, kernel=5, padded=False), nn.MaxPool2d(5)
        )
        self.cross_channel = nn.Sequential(
            convolution(30, 10, kernel=5, padded=False), nn.MaxPool2d(2), nn.Flatten()
        )
        self.hidden = nn.Sequential(nn.Linear(80, 250), nn.ReLU(), nn.Dropout(dropout))
        self.output = nn.Linear(250, len(VALENCES))

    def forward(self, face: Tensor, motion: Tensor) -> tuple[Tensor, Tensor]:
        maps = torch.cat((self.face_channel(face), self.motion_channel(motion)), dim=1)
        hidden = self.hidden(self.cross_channel(maps))
        return self.output(hidden), hidden
