"""`emotion-module demo`."""

import logging
from argparse import Namespace
from contextlib import ExitStack, suppress
from pathlib import Path

from emotion_module.cli.options import Parser, check_outputs, settings_from
from emotion_module.display.window import open_window
from emotion_module.media.sample_clip import sample_clip
from emotion_module.media.sources import open_source
from emotion_module.media.video_writer import VideoWriter
from emotion_module.pipeline import Pipeline
from emotion_module.robot.yarp.bindings import HOW_TO_GET_YARP, has_yarp
from emotion_module.sim.demo import Demo, open_stage
from emotion_module.sim.private_yarp import find_program

log = logging.getLogger(__name__)


def add_arguments(parser: Parser) -> None:
    parser.add_argument("--source", help="as for analyze (the sample clip)")
    parser.add_switch("--headless", "print each change of expression, and open no window")
    parser.add_switch("--loop", "repeat the source until Ctrl-C")
    parser.add_switch("--simulated", "use the simulated ports even if YARP is installed")
    parser.add_argument("--video", type=Path, help="save what the window shows, as F.mp4")
    parser.add_settings()


def run(arguments: Namespace) -> int:
    settings = settings_from(arguments)
    Pipeline(settings)  # a bad model or mapping is reported before anything starts
    source = arguments.source or sample_clip()
    check_outputs([arguments.video], [source])
    fps = open_source(source).fps
    with_yarp = has_yarp() and all(map(find_program, ("yarpserver", "emotionInterface")))
    if not with_yarp:
        log.info("no YARP here, so the ports are simulated. For the real ones, %s", HOW_TO_GET_YARP)
    instead = "printing each change of expression instead"
    window = None if arguments.headless else open_window("emotion-module", instead)
    with ExitStack() as files:
        video = VideoWriter(arguments.video, files) if arguments.video else None
        with (
            suppress(KeyboardInterrupt),
            open_stage(settings, with_yarp and not arguments.simulated) as stage,
        ):
            Demo(stage, window, video, fps).play(source, arguments.loop)
        if video:
            video.finish()
    return 0
