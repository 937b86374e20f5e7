"""Confusion matrices."""

from pathlib import Path

import numpy as np
from matplotlib.figure import Figure

from emotion_module.core.files import replacing


def save_confusion(path: Path, matrices: dict[str, dict[str, dict[str, int]]]) -> None:
    """Each matrix, under its title, holds counts by true class and then by answer."""
    figure = Figure((5.2 * len(matrices), 4.6), layout="constrained")
    row_of_axes = figure.subplots(1, len(matrices), squeeze=False)[0]
    for axes, (title, matrix) in zip(row_of_axes, matrices.items(), strict=True):
        answers = list(next(iter(matrix.values())))
        counts = np.array([list(row.values()) for row in matrix.values()])
        shares = counts / counts.sum(axis=1, keepdims=True)
        axes.imshow(shares, "Blues", vmin=0, vmax=1)
        for (row, column), count in np.ndenumerate(counts):
            colour = "white" if shares[row, column] > 0.6 else "black"
            axes.text(column, row, str(count), ha="center", va="center", color=colour, fontsize=9)
        axes.set_xticks(range(len(answers)), answers, rotation=45, ha="right")
        axes.set_yticks(range(len(matrix)), list(matrix))
        axes.set(title=title, xlabel="answer", ylabel="label")
    with replacing(path) as partial:
        figure.savefig(partial, dpi=100)
