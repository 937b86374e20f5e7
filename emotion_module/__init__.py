"""Reads the face in front of an iCub, and chooses the face to answer with."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from emotion_module.pipeline import Pipeline

__version__ = "0.1.0"
__all__ = ["Pipeline"]


def __getattr__(name: str) -> object:
    # Lazy, so that the command line can set up signals and threads before NumPy loads.
    if name == "Pipeline":
        from emotion_module.pipeline import Pipeline

        return Pipeline
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
