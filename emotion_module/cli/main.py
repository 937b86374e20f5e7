"""`emotion-module`: picks the subcommand, and turns failures into one line."""

import importlib
import logging
import os
import sys

from emotion_module import __version__
from emotion_module.cli.options import Parser
from emotion_module.errors import UserError, unknown_name

SUBCOMMANDS = {
    "run": "the YARP module",
    "demo": "camera, module and robot face together, on a private name server",
    "analyze": "the same pipeline on videos, images and recordings",
    "report": "tables, figures and a web page, from sessions or analyze's results",
    "evaluate": "score a recogniser on labelled data",
    "train": "make or fine-tune a model from a recipe",
    "record": "prompt a person through expressions, into a labelled folder",
    "experiment": "the paper's live trial, against a running module",
    "doctor": "check the set-up, and say how to mend it",
    "camera": "publish a webcam, a video or a recording as a YARP camera",
    "face": "a virtual iCub face, for yarpview",
}
# Read once, as the libraries load. Idle pool threads spin, and decoders' own logs bury ours.
ENVIRONMENT = {
    "OPENBLAS_NUM_THREADS": "1",
    "OPENCV_LOG_LEVEL": "OFF",
}


def main(argv: list[str]) -> int:
    name, *words = argv or ["--help"]
    if name in ("-h", "--help", "help", "--version"):
        print(__version__ if name == "--version" else _overview())
        return 0
    for key, value in ENVIRONMENT.items():
        os.environ.setdefault(key, value)
    logging.basicConfig(format="emotion-module: %(message)s")
    logging.getLogger("emotion_module").setLevel(logging.INFO)
    if name != "run":  # the module's log keeps YARP's own account of its connections
        os.environ.setdefault("YARP_QUIET", "1")
    try:
        if sys.stdout is None:
            raise UserError("standard output is closed; send it to a file, or to /dev/null")
        if name not in SUBCOMMANDS:
            raise unknown_name("command", name, SUBCOMMANDS)
        command = importlib.import_module(f"emotion_module.cli.{name}")
        parser = Parser(f"emotion-module {name}", SUBCOMMANDS[name])
        command.add_arguments(parser)
        status = command.run(parser.parse_words(words))
        sys.stdout.flush()
        return status
    except UserError as error:
        logging.error("%s", error)
    except OSError as error:
        if not isinstance(error, BrokenPipeError):
            logging.error(
                "%s%s", f"{error.filename}: " * bool(error.filename), error.strerror or error
            )
    return 1


def _overview() -> str:
    lines = [f"  {name:<11}{summary}" for name, summary in SUBCOMMANDS.items()]
    return "\n".join(["usage: emotion-module COMMAND [--help]", "", *lines])
