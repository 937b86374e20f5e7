"""`emotion-module analyze`."""

import itertools
import logging
import shutil
import sys
from argparse import Namespace
from collections.abc import Callable
from contextlib import ExitStack, suppress
from pathlib import Path

from tqdm import tqdm

from emotion_module.cli.options import (
    PICTURE_SUFFIXES,
    Parser,
    check_outputs,
    ending_in,
    positive,
    settings_from,
)
from emotion_module.core.files import replacing
from emotion_module.display.overlay import draw_overlay
from emotion_module.errors import UserError
from emotion_module.media.result_files import RESULT_SUFFIXES, Record, csv_rows, json_lines
from emotion_module.media.sources import open_source
from emotion_module.media.video import USUAL_FPS
from emotion_module.media.video_writer import VideoWriter
from emotion_module.pipeline import Pipeline
from emotion_module.study.frames import Frames
from emotion_module.study.recordings import RESULT_HEADER, result_rows

MAX_PLOTTED_SOURCES = 20

log = logging.getLogger(__name__)


def add_arguments(parser: Parser) -> None:
    parser.add_argument(
        "sources",
        nargs="+",
        metavar="SOURCE",
        help="a video, an image, a folder of frames, a yarpdatadumper folder or a webcam's index",
    )
    parser.add_argument(
        "--output",
        type=ending_in(*RESULT_SUFFIXES),
        help="F.jsonl or F.csv (JSON lines on stdout)",
    )
    parser.add_argument("--video", type=Path, help="save the annotated frames, as F.mp4")
    parser.add_argument(
        "--plot",
        type=ending_in(*PICTURE_SUFFIXES),
        help="draw labels, speech, the robot and emotions over time, as F.png",
    )
    parser.add_switch("--cropped", "each image is already a face crop")
    parser.add_argument(
        "--fps", type=positive(float, 1000), default=USUAL_FPS, help="of a folder of frames (30)"
    )
    parser.add_settings()


class _NothingDoneError(Exception):
    """Leaves the block that would replace the output files."""


class _Analysis:
    def __init__(self, arguments: Namespace, pipeline: Pipeline, files: ExitStack) -> None:
        self._arguments, self._pipeline = arguments, pipeline
        self._write = self._open_output(arguments.output, files)
        self._video = VideoWriter(arguments.video, files) if arguments.video else None
        self._plotted: list[tuple[str, Frames]] = []
        if arguments.plot:
            self._plot_path = files.enter_context(replacing(arguments.plot))
            self._plot_path.touch()
        self.frames = 0

    def add_source(self, name: str, progress: tqdm) -> None:
        arguments, pipeline = self._arguments, self._pipeline
        source = open_source(name, arguments.fps)
        # Each source counts as one frame until it is opened. A webcam has no end.
        progress.total = progress.total and source.count and progress.total + source.count - 1
        plotted = Frames(RESULT_HEADER, with_units=True)
        pipeline.reset()
        try:
            for index, (frame, time) in enumerate(source.frames):
                if source.is_still or arguments.cropped:
                    result = pipeline.process_still(frame, arguments.cropped)
                else:
                    result = pipeline.process(frame, time)
                record = result.to_dict(name, index, time)
                self._write(record | {"file": source.files[index].name} if source.files else record)
                if self._video:
                    self._video.write(draw_overlay(frame, result), source.fps)
                if arguments.plot:
                    self._plotted += [] if index else [(name, plotted)]
                    for row in result_rows(record):
                        plotted.add(row)
                self.frames += 1
                progress.update()
        except KeyboardInterrupt:
            if not source.is_live:  # for a webcam, it is the only way to end
                raise

    def finish(self) -> None:
        if self._video:
            self._video.finish()
        if self._plotted:
            from emotion_module.display.style import styled
            from emotion_module.display.timeline_plot import timeline_figure

            with styled():
                traces = [(name, frames.of_attended()) for name, frames in self._plotted]
                timeline_figure(traces).savefig(self._plot_path, dpi=150)

    def _open_output(self, path: Path | None, files: ExitStack) -> Callable[[Record], object]:
        if path is None:
            return json_lines(sys.stdout)
        partial = files.enter_context(replacing(path))
        file = files.enter_context(
            partial.open("w", encoding="utf-8", errors="replace", newline="")
        )
        if path.suffix.lower() == ".csv":
            return csv_rows(file, with_units=self._pipeline.settings.recognizer != "cccnn")
        return json_lines(file)


def _keep_earlier(outputs: list[Path]) -> None:
    """An earlier result may hold the very source that has now failed."""
    for path in filter(Path.is_file, outputs):
        names = (path.with_stem(f"{path.stem}.earlier-{n}") for n in itertools.count(1))
        kept = next(name for name in names if not name.exists())
        shutil.copy2(path, kept)
        log.error("%s lacks the sources above; its earlier content is kept as %s", path, kept)


def run(arguments: Namespace) -> int:
    settings = settings_from(arguments)
    outputs = list(filter(None, (arguments.output, arguments.video, arguments.plot)))
    check_outputs(outputs, [*arguments.sources, settings.model])
    if arguments.plot and len(arguments.sources) > MAX_PLOTTED_SOURCES:
        raise UserError(f"--plot takes at most {MAX_PLOTTED_SOURCES} sources")
    pipeline, failures = Pipeline(settings), 0
    lines_on_screen = sys.stdout.isatty() and not arguments.output
    with suppress(_NothingDoneError), ExitStack() as files:
        analysis = _Analysis(arguments, pipeline, files)
        with tqdm(
            total=len(arguments.sources), unit=" frames", disable=lines_on_screen or None
        ) as progress:
            for name in arguments.sources:
                try:
                    analysis.add_source(name, progress)
                except UserError as error:
                    log.error("%s", error if name in str(error) else f"{name}: {error}")
                    failures += 1
        # Part of one damaged source is worth keeping, but not at the price of an earlier result.
        if failures == len(arguments.sources) and (
            not analysis.frames or any(path.exists() for path in outputs)
        ):
            if any(path.exists() for path in outputs):
                log.error("the earlier results are left as they were")
            raise _NothingDoneError
        analysis.finish()
        if failures:
            _keep_earlier(outputs)
    return 1 if failures else 0
