"""The paper's Gabor filters, precomputed in the frequency domain and applied in one batch."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from emotion_module.core.arrays import Array

SIDE = 32


class Gabor(NamedTuple):
    """g = exp(-(x'^2/sx^2 + y'^2/sy^2) / 2) * exp(j 2 pi F x') / (2 pi sx sy), less its DC."""

    frequency: float  # cycles per pixel
    theta: float  # radians; 0 answers vertical lines
    sigma_x: float
    sigma_y: float

    def kernel(self) -> Array:
        """Centred on [0, 0], wrapping round."""
        x, y = np.meshgrid(*[np.fft.fftfreq(SIDE, 1 / SIDE)] * 2)
        along = x * np.cos(self.theta) + y * np.sin(self.theta)
        across = y * np.cos(self.theta) - x * np.sin(self.theta)
        envelope = np.exp(-((along / self.sigma_x) ** 2 + (across / self.sigma_y) ** 2) / 2)
        wave = np.exp(2j * np.pi * self.frequency * along)
        wave -= (envelope * wave).sum() / envelope.sum()
        return envelope * wave / (2 * np.pi * self.sigma_x * self.sigma_y)

    def mirrored(self) -> "Gabor":
        return self._replace(theta=np.pi - self.theta)


class GaborBank:
    def __init__(self, filters: Sequence[Gabor]) -> None:
        self._spectra = np.fft.rfft2([gabor.kernel().real for gabor in filters]).astype(
            np.complex64
        )

    def apply(self, patches: Array) -> Array:
        """The real part of each float32 32x32 patch's response to its own filter."""
        return np.fft.irfft2(np.fft.rfft2(patches) * self._spectra)
