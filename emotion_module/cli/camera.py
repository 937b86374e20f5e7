"""`emotion-module camera`."""

import time
from argparse import Namespace

from emotion_module.cli.options import Parser
from emotion_module.media.playback import play
from emotion_module.media.sample_clip import sample_clip
from emotion_module.media.sources import open_source
from emotion_module.robot.ports import Stamp
from emotion_module.robot.yarp.bindings import require_yarp


def add_arguments(parser: Parser) -> None:
    parser.add_argument("--source", help="as for analyze; a file repeats (the sample clip)")
    parser.add_argument("--name", default="/emotionCamera", help="the port (/emotionCamera)")


def run(arguments: Namespace) -> int:
    require_yarp()
    from emotion_module.robot.yarp.network import on_yarp

    with on_yarp() as network:
        source = arguments.source or sample_clip()
        frames = play(lambda: open_source(source), network.now, time.sleep, loop=True)
        port = network.open_image_output(arguments.name)
        for count, (frame, _) in enumerate(frames):
            port.write(frame, Stamp(count, time.time()))
    return 0
