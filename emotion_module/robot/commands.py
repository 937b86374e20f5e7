"""The RPC commands."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from emotion_module.config.resolver import FILE_SETTINGS, as_setting, resolve
from emotion_module.config.settings import FIELDS, LAUNCH_KEYS, NO_PORT, canonical_key
from emotion_module.errors import UserError, unknown_name
from emotion_module.robot.messages import to_pairs
from emotion_module.robot.module import EmotionModule
from emotion_module.robot.ports import FAIL, OK, Message, Vocab

USAGE = {
    "help": "list the commands",
    "start": "process frames",
    "stop": "show a neutral face and stop processing",
    "status": "state, frame counts, rate, latency, faces and connections",
    "get emotion": "the expression, and the attended person's reading",
    "get KEY": "a setting's value",
    "set KEY VALUE": "change a setting",
    "calibrate": "take the next moments as the resting face of everyone in view",
    "reset": "forget everyone, and their resting faces",
    "quit": "show a neutral face and exit",
}


class Commands:
    def __init__(self, module: EmotionModule, folders: Sequence[Path] = ()) -> None:
        """`set` may name files in `folders`, in the `folder` setting, and the shipped ones."""
        self._module = module
        extra = [] if module.settings.folder == NO_PORT else [Path(module.settings.folder)]
        self._folders = [folder.expanduser().resolve() for folder in (*extra, *folders)]
        self._handlers: dict[str, tuple[int, Callable[..., Message | None]]] = {
            "help": (0, self._help),
            "start": (0, lambda: module.set_running(True)),
            "stop": (0, lambda: module.set_running(False)),
            "status": (0, lambda: to_pairs(module.status())),
            "get": (1, self._get),
            "set": (2, self._set),
            "calibrate": (0, module.calibrate),
            "reset": (0, module.reset),
            "quit": (0, module.quit),
        }

    def respond(self, command: Message) -> Message:
        try:
            if not command:
                raise UserError("the command is empty; try 'help'")
            word, *arguments = command
            name = word.lower() if isinstance(word, str) else None
            if name not in self._handlers:
                raise unknown_name("command", word, self._handlers)
            count, handler = self._handlers[name]
            if len(arguments) != count:
                forms = " or ".join(f"'{form}'" for form in USAGE if form.split()[0] == name)
                raise UserError(f"expected {forms}")
            return handler(*arguments) or [OK]
        except UserError as error:
            return [FAIL, str(error)]

    def _help(self) -> Message:
        keys = f"KEY is one of: {' '.join(FIELDS)}, or a unit's gain such as gain_AU12"
        return [Vocab("many"), *(f"{form}: {text}" for form, text in USAGE.items()), keys]

    def _get(self, key: Any) -> Message:
        if str(key).lower() == "emotion":
            result = self._module.latest
            face = result.attended_face
            reading = face.to_dict() if face else {"label": None}
            reading.pop("id", None)
            reading.pop("landmarks", None)
            return to_pairs(
                {"expression": result.expression, "attended": result.attended, **reading}
            )
        value = self._module.settings.value(str(key))
        return [str(value).lower() if isinstance(value, bool) else value]

    def _set(self, typed: Any, value: Any) -> None:
        key = canonical_key(str(typed))
        if key in LAUNCH_KEYS:
            raise UserError(f"{key} can only be given at launch")
        value = self._module.settings.changed({key: value}).value(key)
        if key in FILE_SETTINGS:
            # Anyone on the network can send commands, so they reach no file outside the folders.
            value = as_setting(key, value, resolve(key, value, self._folders, search=None))
        self._module.configure(key, value)
