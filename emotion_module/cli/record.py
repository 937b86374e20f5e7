"""`emotion-module record`."""

import os
from argparse import Namespace
from contextlib import ExitStack
from pathlib import Path

from emotion_module.cli.options import Parser, positive
from emotion_module.display.window import open_window
from emotion_module.errors import UserError
from emotion_module.lab.camera_feed import port_frames
from emotion_module.lab.recorder import Frames, Recorder, check_subject
from emotion_module.labels import parse_label
from emotion_module.media.sources import open_source
from emotion_module.robot.peers import with_prefix
from emotion_module.robot.yarp.bindings import require_yarp


def add_arguments(parser: Parser) -> None:
    parser.add_argument("folder", type=Path, help="the labelled folder to make or add to")
    parser.add_argument("--subject", required=True, help="a name or a code for this person")
    parser.add_argument(
        "--source",
        default="/icub/cam/left",
        help="a YARP port, a webcam's index or a video (/icub/cam/left)",
    )
    parser.add_argument(
        "--expressions",
        default="neutral,happiness,surprise,sadness,anger",
        help="labels, with commas between (neutral,happiness,surprise,sadness,anger)",
    )
    parser.add_argument("--repeats", type=positive(int, 100), default=2, help="of the list (2)")
    parser.add_argument("--seconds", type=positive(float, 600), default=3.0, help="of a clip (3)")
    parser.add_argument("--pause", type=float, default=3.0, help="seconds before each clip (3)")
    parser.add_switch("--headless", "print the prompts, and open no preview")


def run(arguments: Namespace) -> int:
    source = arguments.source
    is_port = source.startswith("/") and not Path(source).exists()
    if is_port:
        require_yarp()

    if not 0 <= arguments.pause <= 600:
        raise UserError(f"--pause must be from 0 to 600 seconds, not {arguments.pause}")
    labels = [parse_label(label) for label in arguments.expressions.split(",")]
    subject = check_subject(arguments.subject)
    window = None if arguments.headless else open_window("record", "the prompts are printed")
    recorder = Recorder(arguments.folder, subject, arguments.pause, arguments.seconds, window)
    with ExitStack() as ports:
        if is_port:
            from emotion_module.robot.yarp.network import on_yarp

            network = ports.enter_context(on_yarp())
            camera = next(filter(network.is_taken, with_prefix(network, source)), source)
            timed = port_frames(network, camera, f"/emotionRecord/{os.getpid()}/image:i")
            frames: Frames = ((frame.image, time) for frame, time in timed)
        else:
            frames = open_source(source).frames
        recorder.record(frames, labels * arguments.repeats)
    return 0
