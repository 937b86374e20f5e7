"""`emotion-module doctor`."""

from argparse import Namespace
from collections.abc import Callable

from emotion_module.cli import run as run_command
from emotion_module.cli.options import given_settings, settings_from
from emotion_module.errors import UserError
from emotion_module.lab import checks
from emotion_module.robot.faces import FACES
from emotion_module.robot.yarp.bindings import require_yarp

add_arguments = run_command.add_arguments


def _report(name: str, check: Callable[[], str]) -> bool:
    try:
        verdict, text = "ok", check()
    except UserError as error:
        verdict, text = "FAIL", str(error)
    print(f"{verdict:<5}{name}: {text}", flush=True)
    return verdict == "ok"


def _check_bindings() -> str:
    require_yarp()
    return "YARP's Python bindings load"


def run(arguments: Namespace) -> int:
    has_bindings = _report("bindings", _check_bindings)

    if not has_bindings:
        _report("models", lambda: checks.check_models(settings_from(arguments)))
        return 1
    from emotion_module.robot.yarp.context import load_settings
    from emotion_module.robot.yarp.network import find_name_server, on_yarp

    settings, _ = load_settings(arguments.context, arguments.ini, given_settings(arguments))
    has_models = _report("models", lambda: checks.check_models(settings))
    if not _report("name server", lambda: f"{find_name_server()} answers"):
        return 1
    with on_yarp() as network:
        has_camera = _report("camera", lambda: checks.check_camera(network, settings))
        has_face = _report(
            FACES[settings.face_type]().program, lambda: checks.check_face(network, settings)
        )
    return 0 if has_models and has_camera and has_face else 1
