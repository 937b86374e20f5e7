"""`emotion-module run`."""

import logging
import os
import signal
from argparse import Namespace

from emotion_module.cli.options import Parser, given_settings
from emotion_module.core.signals import stop_signals
from emotion_module.robot.yarp.bindings import require_yarp


def add_arguments(parser: Parser) -> None:
    parser.add_argument("--context", default="emotionModule", help="ResourceFinder context")
    parser.add_argument("--from", dest="ini", default="emotionModule.ini", help="settings file")
    parser.add_settings(module=True)


def run(arguments: Namespace) -> int:
    # Until the module's own handlers are in place. A library that is loading can swallow a
    # KeyboardInterrupt, and a thread that it starts would inherit an open mask.
    signal.pthread_sigmask(signal.SIG_BLOCK, stop_signals())
    require_yarp()
    from emotion_module.pipeline import Pipeline
    from emotion_module.robot.yarp.context import load_settings
    from emotion_module.robot.yarp.rf_module import EmotionRFModule

    settings, folders = load_settings(arguments.context, arguments.ini, given_settings(arguments))
    EmotionRFModule(Pipeline(settings), folders).run()
    logging.shutdown()
    # A normal exit would wait for, or crash on, a port that a frozen peer holds open.
    os._exit(0)
