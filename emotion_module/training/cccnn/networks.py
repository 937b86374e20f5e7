"""The two Cross-Channel CNNs.

Both take a face (Nx1xHxW) and a motion stack (NxTxhxw). A cubic filter is as deep as the
stack, so it is a 2D convolution with the frames as its channels.
"""

import torch
from torch import Tensor, nn

from emotion_module.labels import EMOTIONS, VALENCES
from emotion_module.training.common.layers import Residual, Shunting, convolution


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


class StillNetwork(nn.Module):
    """The default network as it sees a still, whose frame differences are all zero. 48x48."""

    HIDDEN = 128

    def __init__(self, dropout: float) -> None:
        super().__init__()
        self.face_channel = nn.Sequential(
            convolution(1, 32, stride=2, kernel=5),
            convolution(32, 64, stride=2),
            Residual(64),
            Shunting(64, 128, stride=2),
            Residual(128),
        )
        self.cross_channel = convolution(128, 128, stride=2)[:2]
        self.hidden = nn.Sequential(
            nn.ReLU(),
            nn.Flatten(),
            nn.Dropout(dropout),
            nn.Linear(128 * 3 * 3, self.HIDDEN, bias=False),
            nn.BatchNorm1d(self.HIDDEN),
            nn.ReLU(),
        )
        self.output = nn.Linear(self.HIDDEN, len(EMOTIONS))

    def forward(self, face: Tensor) -> Tensor:
        return self.output(self.hidden(self.cross_channel(self.face_channel(face))))


class DefaultNetwork(nn.Module):
    """The still network with a motion channel, which sees three frame differences of 24x24.

    That channel has no biases, so it adds nothing to a still.
    """

    def __init__(self, still: StillNetwork) -> None:
        super().__init__()
        self.still = still
        self.motion_channel = nn.Sequential(
            nn.Conv2d(3, 8, 5, stride=2, padding=2, bias=False),
            nn.ReLU(),
            # Brows, eyes and mouth. Any finer, and it learns the actors by heart.
            nn.AvgPool2d((4, 12)),
            nn.Dropout(0.2),
        )
        # Its share of the cross-channel: one convolution of both channels' maps is this sum.
        self.cross_motion = nn.Conv2d(8, 128, 1, bias=False)
        nn.init.zeros_(self.cross_motion.weight)

    def join(self, crossed_face: Tensor, motion: Tensor) -> tuple[Tensor, Tensor]:
        hidden = self.still.hidden(crossed_face + self.cross_motion(self.motion_channel(motion)))
        return self.still.output(hidden), hidden

    def cross_face(self, face: Tensor) -> Tensor:
        return self.still.cross_channel(self.still.face_channel(face))

    def forward(self, face: Tensor, motion: Tensor) -> tuple[Tensor, Tensor]:
        return self.join(self.cross_face(face), motion)

    def train(self, mode: bool = True) -> "DefaultNetwork":
        """The still network stays as it was pretrained."""
        super().train(mode)
        self.still.eval()
        return self
