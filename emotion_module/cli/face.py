"""`emotion-module face`."""

from argparse import Namespace

from emotion_module.cli.options import Parser
from emotion_module.display.led_codes import HEADS
from emotion_module.robot.yarp.bindings import require_yarp
from emotion_module.sim.virtual_face import VirtualFace


def add_arguments(parser: Parser) -> None:
    parser.add_argument(
        "--name", default="/emotionFace", help="opens NAME/raw:i and NAME/image:o (/emotionFace)"
    )
    parser.add_argument(
        "--head",
        type=str.lower,
        choices=(*HEADS, "ergocub"),
        default="classic",
        help="rfe if emotionInterface runs with emotions_rfe.ini; ergocub for its twin (classic)",
    )


def run(arguments: Namespace) -> int:
    require_yarp()
    from emotion_module.robot.yarp.network import on_yarp

    with on_yarp() as network:
        face = VirtualFace(network, arguments.name, arguments.head)
        while True:
            face.step()
