"""Flags: those derived from the settings, and the parser that all subcommands share."""

import argparse
import math
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any, NoReturn

from emotion_module.config.settings import FIELDS, GAIN_KEYS, MODULE_KEYS, Settings
from emotion_module.core.validation import choices
from emotion_module.errors import UserError, unknown_name

PICTURE_SUFFIXES = (".png", ".svg", ".pdf")
TRUE_WORDS, FALSE_WORDS = ("true", "on", "yes", "1"), ("false", "off", "no", "0")
_PREFIX = "setting_"


class Parser(argparse.ArgumentParser):
    def __init__(self, program: str, description: str) -> None:
        super().__init__(program, description=description, allow_abbrev=False)
        self._switches: set[str] = set()

    def error(self, message: str) -> NoReturn:
        raise UserError(f"{message}; see '{self.prog} --help'")

    def add_switch(self, flag: str, help: str, **options: Any) -> None:
        """A flag that means true alone, and also takes `true` or `false`, as YARP's do."""
        self._switches.add(flag)
        options.setdefault("default", False)
        self.add_argument(flag, type=_boolean, metavar="[false]", help=help, **options)

    def add_settings(self, module: bool = False) -> None:
        group = self.add_argument_group("settings", "For facs, also a unit's gain: --gain_AU12 X.")
        for key, field in FIELDS.items():
            default = field.default
            if module or key not in MODULE_KEYS:
                text = (
                    f"{field.description} ({str(default).lower() if default is True else default})"
                )
                kind = "[false]" if isinstance(default, bool) else "|".join(choices(field))
                if isinstance(default, bool):
                    self._switches.add(f"--{key}")
                group.add_argument(f"--{key}", dest=_PREFIX + key, metavar=kind or "X", help=text)
        for key in GAIN_KEYS:
            group.add_argument(f"--{key}", dest=_PREFIX + key, help=argparse.SUPPRESS)

    def parse_words(self, words: list[str]) -> argparse.Namespace:
        known = {flag.replace("_", "-"): flag for flag in self._option_string_actions}
        end = words.index("--") if "--" in words else len(words)
        for index, word in enumerate(words[:end]):
            if word.startswith("--"):
                typed, equals, value = word.partition("=")
                flag = known.get(typed.lower().replace("_", "-"))
                if flag is None:
                    flags = [f for f in known.values() if f[1] == "-" and f[2:] not in GAIN_KEYS]
                    raise unknown_name("flag", typed, flags)
                following = "".join(words[index + 1 : index + 2]).lower()
                if (
                    flag in self._switches
                    and not equals
                    and following not in TRUE_WORDS + FALSE_WORDS
                ):
                    equals, value = "=", "true"
                words[index] = flag + equals + value
        return self.parse_intermixed_args(words)


def given_settings(arguments: argparse.Namespace) -> dict[str, str]:
    return {
        key.removeprefix(_PREFIX): value
        for key, value in vars(arguments).items()
        if key.startswith(_PREFIX) and value is not None
    }


def settings_from(arguments: argparse.Namespace) -> Settings:
    return Settings().changed(given_settings(arguments))


def positive(kind: type, most: float = math.inf) -> Callable[[str], Any]:
    def parse(text: str) -> Any:
        number = kind(text)
        if not 0 < number < math.inf or number > most:
            limit = f" and at most {most:g}" if most < math.inf else ""
            raise argparse.ArgumentTypeError(f"must be above 0{limit}, not {text}")
        return number

    parse.__name__ = kind.__name__
    return parse


def ending_in(*suffixes: str) -> Callable[[str], Path]:
    def parse(text: str) -> Path:
        path = Path(text)
        is_pipe_or_device = path.exists() and not path.is_file()
        if path.suffix.lower() not in suffixes and not is_pipe_or_device:
            raise argparse.ArgumentTypeError(f"{text} must end in {' or '.join(suffixes)}")
        return path

    return parse


def check_outputs(outputs: Iterable[Path | None], inputs: Iterable[str | Path]) -> None:
    """Refuses, before any work, an output that would destroy an input or another output."""
    taken = [Path(name).resolve() for name in inputs if Path(name).exists()]
    for output in filter(None, outputs):
        path = output.resolve()
        if path.is_dir():
            raise UserError(f"the output {output} is a folder")
        for other in taken:
            same_file = path == other or (path.exists() and other.exists() and path.samefile(other))
            # Inside an input folder, any existing file but a result of ours may be data.
            is_data = path.exists() and other in path.parents and ".json" not in path.suffix
            if same_file or is_data:
                raise UserError(f"the output {output} is also an input, or another output")
        taken.append(path)


def _boolean(text: str) -> bool:
    if text.lower() not in TRUE_WORDS + FALSE_WORDS:
        raise argparse.ArgumentTypeError(f"must be true or false, not {text!r}")
    return text.lower() in TRUE_WORDS
