"""The default Cross-Channel CNN. It takes a face (Nx1x48x48) and three changes (Nx3x24x24)."""

import torch
from torch import Tensor, nn

from emotion_module.labels import EMOTIONS
from emotion_module.training.common.layers import Residual, Shunting, convolution
from emotion_module.training.common.movement_teacher import MOVEMENTS


class StillNetwork(nn.Module):
    """The face channel and all that follows it."""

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


def motion_channel() -> nn.Module:
    """From the changes between four frames to the log-odds of speech."""
    return nn.Sequential(
        convolution(3, 16, stride=2, kernel=5),  # the cubic filters
        convolution(16, 24, stride=2),
        convolution(24, 24, stride=2),
        nn.Flatten(),
        nn.Dropout(0.1),
        nn.Linear(24 * 3 * 3, 1),
    )


class TalkerNetwork(nn.Module):
    """The still network, told how probable speech is. It also learns the face's movements."""

    def __init__(self, still: StillNetwork) -> None:
        super().__init__()
        self.still = still
        # The motion channel's share of the cross-channel: a convolution of both is this sum.
        self.cross_motion = nn.Parameter(torch.zeros(128))
        self.movements = nn.Linear(StillNetwork.HIDDEN, len(MOVEMENTS))

    def forward(self, face: Tensor, speech: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        """The logits of the emotions, the hidden layer, and the logits of the movements."""
        still = self.still
        crossed = still.cross_channel(still.face_channel(face))
        hidden = still.hidden(crossed + (speech * self.cross_motion)[:, :, None, None])
        return still.output(hidden), hidden, self.movements(hidden)


class DefaultNetwork(nn.Module):
    EXTRAS = ("smile", "speech")

    def __init__(self, talker: TalkerNetwork, motion: nn.Module) -> None:
        super().__init__()
        self.talker, self.motion_channel = talker, motion

    def forward(self, face: Tensor, motion: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        """The logits, the hidden layer, and EXTRAS in 0..1."""
        speech = self.motion_channel(motion).sigmoid()
        logits, hidden, movements = self.talker(face, speech)
        return logits, hidden, torch.cat((movements[:, :1].sigmoid(), speech), dim=1)
