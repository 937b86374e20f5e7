"""`emotion-module experiment`."""

import os
from argparse import Namespace
from pathlib import Path

from emotion_module.cli.options import Parser, ending_in, positive
from emotion_module.datasets.corpus import open_corpus
from emotion_module.errors import UserError
from emotion_module.lab.experiment import Experiment
from emotion_module.lab.recorder import check_subject
from emotion_module.lab.trial_log import read_trials, summarise
from emotion_module.robot.yarp.bindings import require_yarp


def add_arguments(parser: Parser) -> None:
    parser.add_argument("log", type=ending_in(".csv"), help="F.csv: added to, and resumed from")
    who = parser.add_mutually_exclusive_group()
    who.add_argument("--subject", help="the person in front of the robot")
    who.add_argument("--replay", type=Path, help="a labelled folder, in place of live people")
    parser.add_argument(
        "--trials", type=positive(int, 1000), default=10, help="each subject's (10)"
    )
    parser.add_argument("--seconds", type=positive(float, 600), default=4.0, help="of a trial (4)")
    parser.add_argument("--rest", type=positive(float, 600), default=3.0, help="before each (3)")
    parser.add_argument("--name", default="/emotionModule", help="the module's (/emotionModule)")


def _run_trials(arguments: Namespace) -> None:
    require_yarp()
    from emotion_module.robot.yarp.network import on_yarp

    samples = open_corpus(arguments.replay).samples if arguments.replay else []
    with on_yarp() as network:
        module = os.getenv("YARP_PORT_PREFIX", "") + f"/{arguments.name.lstrip('/')}"
        name = f"/emotionExperiment/{os.getpid()}"
        experiment = Experiment(network, module, name, arguments.log)
        if samples:
            experiment.run_replay(samples, arguments.trials)
        else:
            subject = check_subject(arguments.subject)
            experiment.run_live(subject, arguments.trials, arguments.rest, arguments.seconds)


def run(arguments: Namespace) -> int:
    if arguments.subject is not None or arguments.replay:
        _run_trials(arguments)

    trials = read_trials(arguments.log)
    if not trials:
        raise UserError(
            f"{arguments.log} holds no trials; give a --subject or a folder to --replay"
        )
    print(summarise(trials))
    return 0
