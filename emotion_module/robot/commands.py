"""The RPC commands."""

from collections.abc import Callable, Container, Sequence
from pathlib import Path
from typing import Any

from emotion_module.config.resolver import FILE_SETTINGS, as_setting, resolve
from emotion_module.config.settings import FIELDS, LAUNCH_KEYS, MAX_TEXT, NONE, canonical_key
from emotion_module.config.stored_session import find_session
from emotion_module.errors import UserError, unknown_name
from emotion_module.robot.messages import as_typed, to_pairs
from emotion_module.robot.module import EmotionModule
from emotion_module.robot.ports import FAIL, OK, Message, Vocab

MAX_WORDS = 250
USAGE = {
    "help": "list the commands",
    "start": "process frames",
    "stop": "show a neutral face and stop processing",
    "status": "state, frame counts, rate, latency, faces and connections",
    "get emotion": "the expression, and the attended person's reading",
    "get KEY": "a setting's value",
    "get all": "every setting",
    "set KEY VALUE": "change a setting",
    "calibrate": "take the next moments as the resting face of everyone in view",
    "reset": "forget everyone, and their resting faces",
    "session start PARTICIPANT [CONDITION]": "start writing a new folder under log_folder",
    "session stop": "end the session",
    "mark TEXT": "put a marker in the session and on events:o",
    "show EXPRESSION": "hold the robot's face",
    "show auto": "give the face back to the response",
    "attend ID": "stay with this person, who in a session becomes the participant",
    "attend auto": "let attention choose again",
    "replay PORT": "take frames from this port in place of the camera, until it closes",
    "quit": "show a neutral face and exit",
}


class Commands:
    def __init__(self, module: EmotionModule, folders: Sequence[Path] = ()) -> None:
        """`set` may name files in `folders`, in the `folder` setting, and the shipped ones."""
        self._module = module
        named = (module.settings.path("folder"), *folders)
        self._folders = [folder.expanduser().resolve() for folder in named if folder]
        # By their first words: how many more each takes, and what does it.
        self._handlers: dict[str, tuple[Container[int], Callable[..., Message | None]]] = {
            "help": ([0], self._help),
            "start": ([0], lambda: module.set_running(True)),
            "stop": ([0], lambda: module.set_running(False)),
            "status": ([0], lambda: to_pairs(module.status())),
            "get": ([1], self._get),
            "set": ([2], self._set),
            "calibrate": ([0], module.calibrate),
            "reset": ([0], module.reset),
            "session": ([1, 2, 3], self._session),
            "mark": (range(1, MAX_WORDS), lambda *words: module.mark(_text(*words))),
            "show": ([1], self._show),
            "attend": ([1], self._attend),
            "replay": ([1], self._replay),
            "quit": ([0], module.quit),
        }

    def respond(self, command: Message) -> Message:
        try:
            if not command:
                raise UserError("the command is empty; try 'help'")
            word, *arguments = command
            name = word.lower() if isinstance(word, str) else None
            if name not in self._handlers:
                raise unknown_name("command", word, self._handlers)
            counts, handler = self._handlers[name]
            if len(arguments) not in counts:
                raise _misused(name)
            return handler(*arguments) or [OK]
        except UserError as error:
            return [FAIL, str(error)]

    def _help(self) -> Message:
        keys = f"KEY is one of: {' '.join(FIELDS)}, or a unit's gain such as gain_AU12"
        return [Vocab("many"), *(f"{form}: {text}" for form, text in USAGE.items()), keys]

    def _get(self, key: Any) -> Message:
        settings, word = self._module.settings, str(key).lower()
        if word == "all":
            return [[name, as_typed(value)] for name, value in settings.values().items()]
        if word in ("emotion", "emotions"):
            result = self._module.latest
            face = result.attended_face
            reading = face.to_dict() if face else {"label": None}
            reading.pop("id", None)
            reading.pop("landmarks", None)
            return to_pairs(
                {"expression": result.expression, "attended": result.attended, **reading}
            )
        return [as_typed(settings.value(word))]

    def _set(self, typed: Any, value: Any) -> None:
        key = canonical_key(str(typed))
        if key in LAUNCH_KEYS:
            raise UserError(f"{key} can only be given at launch")
        value = self._module.settings.changed({key: value}).value(key)
        # Anyone on the network can send commands, so they reach no file outside the folders.
        if key in FILE_SETTINGS:
            value = as_setting(key, value, resolve(key, value, self._folders, search=None))
        elif key == "yoke" and value != NONE:
            log_folder = self._module.settings.path("log_folder")
            value = str(find_session(value, log_folder, anywhere=False))
        self._module.configure(key, value)

    def _session(self, action: Any, *names: Any) -> Message:
        match _text(action).lower(), [_text(name) for name in names]:
            case "start", [participant, *condition]:
                return [OK, str(self._module.start_session(participant, "".join(condition)))]
            case "stop", []:
                return [OK, str(self._module.stop_session())]
        raise _misused("session")

    def _show(self, typed: Any) -> None:
        expression = _text(typed).lower()
        self._module.show(None if expression == "auto" else expression)

    def _replay(self, typed: Any) -> None:
        settings = self._module.settings.changed({"camera": typed})
        self._module.replay(settings.filled(settings.camera))

    def _attend(self, typed: Any) -> None:
        person = _text(typed).lower()
        if person != "auto" and not person.isdecimal():
            raise _misused("attend")
        self._module.attend(None if person == "auto" else int(person))


def _misused(name: str) -> UserError:
    forms = " or ".join(f"'{form}'" for form in USAGE if form.split()[0] == name)
    return UserError(f"expected {forms}")


def _text(*words: Any) -> str:
    """A Bottle has made numbers of some words."""
    if any(isinstance(word, list | None) for word in words):
        raise UserError("put quotes around text that has brackets")
    text = " ".join(str(as_typed(word)) for word in words).strip()
    if not 0 < len(text) <= MAX_TEXT:
        raise UserError(f"text must have 1 to {MAX_TEXT} characters")
    return text
