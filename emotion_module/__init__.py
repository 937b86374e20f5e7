"""Reads the face in front of an iCub, and chooses the face to answer with."""

import ctypes
import importlib
import sys
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from emotion_module.config.settings import Settings
    from emotion_module.pipeline import Pipeline

__version__ = "0.2.0"
__all__ = ["Pipeline", "Settings"]

# In a conda environment, PyPI's ONNX Runtime would load the system's older libstdc++, after which
# YARP cannot be imported.
if (_runtime := Path(sys.prefix, "lib", "libstdc++.so.6")).exists():
    ctypes.CDLL(str(_runtime))


def __getattr__(name: str) -> object:
    # Lazy, so that the command line can set up signals and threads before NumPy loads.
    if name in __all__:
        return getattr(importlib.import_module("emotion_module.pipeline"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
