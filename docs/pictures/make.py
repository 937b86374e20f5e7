"""Draws the manual's pictures from the shipped models. usage: python docs/pictures/make.py"""

from pathlib import Path

import onnx
from matplotlib.figure import Figure
from onnx import numpy_helper

from emotion_module import Pipeline
from emotion_module.config.resolver import MODELS
from emotion_module.display.led_codes import CLASSIC, LedState
from emotion_module.display.robot_face import draw_robot_face
from emotion_module.display.timeline_plot import draw_probabilities
from emotion_module.media.sample_clip import sample_clip
from emotion_module.media.sources import open_source

HERE = Path(__file__).parent


def timeline() -> None:
    pipeline = Pipeline()
    timed = [
        (time, pipeline.process(frame, time)) for frame, time in open_source(sample_clip()).frames
    ]
    figure = Figure((9, 4.6), layout="constrained")
    panels = figure.subplot_mosaic([["ang", "neu", "hap"], ["time"] * 3])
    for name in ("ang", "neu", "hap"):
        panels[name].imshow(
            draw_robot_face(LedState(*(int(code[1:], 16) for code in CLASSIC[name][:3])))
        )
        panels[name].set(title=name, xticks=[], yticks=[])
    valences = [result.faces[0].valence if result.faces else {} for _, result in timed]
    draw_probabilities(
        panels["time"], [t for t, _ in timed], valences, [r.expression for _, r in timed]
    )
    panels["time"].set_xlabel("seconds into the demo's clip: a woman is sad, and then smiles")
    figure.savefig(HERE / "timeline.png", dpi=90)


def filters() -> None:
    figure = Figure((9, 6.5), layout="constrained")
    banks = []
    for model in ("default", "paper"):
        graph = onnx.load(MODELS / f"{model}.onnx").graph
        weights = {tensor.name: numpy_helper.to_array(tensor) for tensor in graph.initializer}
        for channel in ("face", "motion"):
            first = next(node for node in graph.node if channel in node.input)
            banks.append((f"{model}: {channel} channel", weights[first.input[1]]))
    for part, (title, bank) in zip(
        figure.subfigures(4, height_ratios=(2.6, 3.4, 1.7, 4.2)), banks, strict=True
    ):
        rows = bank.reshape(2, 16, 5, 5) if len(bank) == 32 else bank.swapaxes(0, 1)
        part.suptitle(
            title + (", a row for each step in time" if bank.shape[1] > 1 else ""), fontsize=10
        )
        for axes, kernel in zip(
            part.subplots(*rows.shape[:2], squeeze=False).flat, rows.reshape(-1, 5, 5), strict=True
        ):
            axes.imshow(kernel, "gray")
            axes.axis("off")
    figure.savefig(HERE / "filters.png", dpi=80)


if __name__ == "__main__":
    timeline()
    filters()
