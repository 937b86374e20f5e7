"""Finds the module's settings by ResourceFinder's rules."""

from collections.abc import Mapping
from pathlib import Path

import yarp

from emotion_module.config.ini import read_ini
from emotion_module.config.resources import CONF
from emotion_module.config.settings import Settings
from emotion_module.core.model_file import SHIPPED_MODELS
from emotion_module.errors import UserError
from emotion_module.robot.commands import FILE_SUFFIXES

DEFAULT_CONTEXT = "emotionModule"


def load_settings(context: str, ini: str, flags: Mapping[str, str]) -> tuple[Settings, list[Path]]:
    """The settings, with flags over the file, and the folders that the configuration is in."""
    finder = yarp.ResourceFinder()
    finder.setDefaultContext(context)
    finder.configure(["emotion-module"])

    def find(name: str) -> Path | None:
        found = finder.findFileByName(name)
        return Path(found) if found and Path(found).is_file() else None

    path = find(ini) or (CONF / ini if context == DEFAULT_CONTEXT else None)
    if path is None or not path.is_file():
        raise UserError(f"cannot find {ini} in the working directory or the context '{context}'")
    settings = Settings().changed(read_ini(path)).changed(flags)
    for key, suffix in FILE_SUFFIXES.items():
        name = settings.value(key)
        if key == "model" and name in SHIPPED_MODELS:
            continue
        for candidate in (name, name + suffix):
            beside_ini = path.parent / candidate
            if found := find(candidate) or (beside_ini if beside_ini.is_file() else None):
                if found.parent.resolve() != CONF:
                    settings = settings.changed({key: found})
                break
    return settings, [path.parent]
