"""Finds the module's settings by ResourceFinder's rules."""

from collections.abc import Mapping
from pathlib import Path

import yarp

from emotion_module.config.ini import read_ini
from emotion_module.config.resolver import CONF, FILE_SETTINGS, as_setting, resolve
from emotion_module.config.settings import Settings
from emotion_module.errors import UserError

DEFAULT_CONTEXT = "emotionModule"


def load_settings(context: str, ini: str, flags: Mapping[str, str]) -> tuple[Settings, list[Path]]:
    """The settings, with flags over the file, and the folders that the configuration is in."""
    finder = yarp.ResourceFinder()
    finder.setDefaultContext(context)
    finder.configure(["emotion-module"])

    def search(name: str) -> str:
        return finder.findFileByName(name) or name

    path = resolve("settings file", ini, search=search)
    if context != DEFAULT_CONTEXT and path.parent == CONF and not finder.findFileByName(ini):
        raise UserError(f"cannot find {ini} in the working directory or the context '{context}'")
    settings = Settings(**read_ini(path)).changed(flags)
    names = {key: settings.value(key) for key in FILE_SETTINGS}
    files = {k: as_setting(k, n, resolve(k, n, [path.parent], search)) for k, n in names.items()}
    return settings.changed(files), [path.parent]
