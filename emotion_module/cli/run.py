"""`emotion-module run`."""

from argparse import Namespace

from emotion_module.cli.options import Parser, given_settings
from emotion_module.robot.yarp.bindings import require_yarp


def add_arguments(parser: Parser) -> None:
    parser.add_argument("--context", default="emotionModule", help="ResourceFinder context")
    parser.add_argument("--from", dest="ini", default="emotionModule.ini", help="settings file")
    parser.add_settings(module=True)


def run(arguments: Namespace) -> int:
    require_yarp()
    from emotion_module.pipeline import Pipeline
    from emotion_module.robot.yarp.context import load_settings
    from emotion_module.robot.yarp.rf_module import EmotionRFModule

    settings, folders = load_settings(arguments.context, arguments.ini, given_settings(arguments))
    EmotionRFModule(Pipeline(settings), folders).run()
    return 0
