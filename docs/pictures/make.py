"""Draws the manual's pictures from the shipped models.

usage: make.py [REPORT.html]   a report from benchmarks/study.py; its picture needs Chromium
"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

import onnx
from matplotlib.figure import Figure
from onnx import numpy_helper

from emotion_module import Pipeline
from emotion_module.config.resolver import MODELS
from emotion_module.display.led_codes import CLASSIC, LedState
from emotion_module.display.robot_face import draw_robot_face
from emotion_module.display.style import styled
from emotion_module.display.timeline_plot import timeline_figure
from emotion_module.media.sample_clip import sample_clip
from emotion_module.media.sources import open_source
from emotion_module.study.frames import Frames
from emotion_module.study.recordings import RESULT_HEADER, result_rows

HERE = Path(__file__).parent


def timeline() -> None:
    """The demo's clip, as `analyze --plot` draws it, beside the robot's faces."""
    pipeline, frames = Pipeline(), Frames(RESULT_HEADER)
    for frame, time in open_source(sample_clip()).frames:
        for row in result_rows(pipeline.process(frame, time).to_dict("", 0, time)):
            frames.add(row)
    with styled():
        title = "The demo's clip: a woman is sad, and then smiles"
        figure = timeline_figure([(title, frames.of_attended())])
        for place, name in enumerate(("ang", "neu", "hap")):
            axes = figure.add_axes((0.1 + 0.26 * place, 1.02, 0.22, 0.6), xticks=[], yticks=[])
            leds = LedState(*(int(code[1:], 16) for code in CLASSIC[name][:3]))
            axes.imshow(draw_robot_face(leds))
            axes.set_title(name)
        figure.savefig(HERE / "timeline.png", dpi=120, bbox_inches="tight")


def report(page: Path) -> None:
    """The top of a report, and one of its timelines, as a browser shows them."""
    text = page.read_text()
    start, timeline = text[: text.index("<p><small>A point")], text[text.index("<figure") :]
    with tempfile.TemporaryDirectory() as folder:
        short = Path(folder, "short.html")
        columns = "<style>body{max-width:none;display:grid;grid:auto/5fr 6fr;gap:0 2em;margin:1em}"
        columns += "h1,p{grid-column:1/3;margin:.2em 0} h2,figcaption{display:none}</style>"
        two = "</figure>".join(timeline.split("</figure>")[:2])
        short.write_text(f"{start}<div>{two}</div>{columns}")
        flags = ["--headless", "--hide-scrollbars", "--disable-background-networking"]
        flags += ["--no-sandbox"] * (os.geteuid() == 0) + [f"--user-data-dir={folder}"]
        shot = ["--window-size=1400,680", f"--screenshot={HERE / 'report.png'}", short.as_uri()]
        subprocess.run(["chromium", *flags, *shot], check=True, capture_output=True)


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
    for page in sys.argv[1:]:
        report(Path(page))
