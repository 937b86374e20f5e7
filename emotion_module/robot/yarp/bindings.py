"""Reaches YARP's Python bindings, or says how to get them."""

import importlib
import importlib.util
import os

from emotion_module.errors import UserError

HOW_TO_GET_YARP = (
    "install micromamba, mamba or conda and use ./run, or add conda-forge's yarp-python and "
    "libicub-main to a conda environment (PyPI's 'yarp' is an unrelated package)"
)


def has_yarp() -> bool:
    # On a simulator's clock, YARP waits for as long as that is paused. Frames bring their own time.
    os.environ.pop("YARP_CLOCK", None)
    return bool(importlib.util.find_spec("yarp")) and hasattr(
        importlib.import_module("yarp"), "RFModule"
    )


def require_yarp() -> None:
    if not has_yarp():
        raise UserError(f"YARP's Python bindings are not installed; {HOW_TO_GET_YARP}")
