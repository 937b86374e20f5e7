"""A session's folder, as far as a setting needs it: to find one, and to replay its robot."""

import json
import math
from pathlib import Path
from typing import Any, NamedTuple

from emotion_module.core.files import read_text
from emotion_module.core.names import name_key
from emotion_module.core.table import as_number, as_text, read_table
from emotion_module.errors import UserError, naming, unknown_name
from emotion_module.labels import EXPRESSIONS, NEUTRAL_FACE

SESSION_VERSION = 1
ABOUT_FILE, FRAMES_FILE, EVENTS_FILE = "session.json", "frames.csv", "events.csv"


class StoredEvent(NamedTuple):
    time: float
    event: str
    cells: dict[str, str]


def read_about(folder: Path) -> dict[str, Any]:
    path = folder / ABOUT_FILE
    text = read_text(path, max_bytes=2**20)
    try:
        about = json.loads(text)
        version = about["version"]
        if version == SESSION_VERSION:
            names = {key: str(about[key]) for key in ("participant", "condition")}
            tables = {"settings": dict(about["settings"]), "sha256": dict(about.get("sha256", ()))}
            return about | names | tables
    except (ValueError, KeyError, TypeError, RecursionError):
        raise UserError(f"{path} is damaged, or is not a session's") from None
    raise UserError(f"{path} has format version {version}; this release reads {SESSION_VERSION}")


def read_events(folder: Path) -> list[StoredEvent]:
    """In order of time."""
    path, events = folder / EVENTS_FILE, []
    for line, cells in read_table(path, ("event", "time", "expression"), growing=True).rows:
        with naming(f"{path}, line {line}"):
            cells = {key: as_text(cell) for key, cell in cells.items()}
            cells["expression"] = expression = cells["expression"].lower()
            if expression and expression not in EXPRESSIONS:
                raise unknown_name("expression", expression, EXPRESSIONS)
            if not 0 <= (time := as_number(cells["time"])) < math.inf:
                raise UserError(f"{time} is not a time in the session")
            events.append(StoredEvent(time, cells["event"].lower(), cells))
    return sorted(events, key=lambda event: event.time)


def shown_in(events: list[StoredEvent]) -> list[tuple[float, str]]:
    """When the robot was told to show what."""
    return [(time, cells["expression"]) for time, _, cells in events if cells["expression"]]


def read_yoke(folder: Path) -> list[tuple[float, str]]:
    """What the robot showed, and neutral after the session's end."""
    read_about(folder)
    if not (events := read_events(folder)):
        raise UserError(f"{folder / EVENTS_FILE} holds no events")
    return [*shown_in(events), (events[-1].time, NEUTRAL_FACE)]


def find_session(name: str, log_folder: Path | None, anywhere: bool) -> Path:
    """By its folder, or by a participant who has just one. Only `anywhere` leaves `log_folder`."""
    if anywhere and (Path(name).expanduser() / ABOUT_FILE).is_file():
        return Path(name).expanduser()
    stored = sorted(p.parent for p in log_folder.glob(f"*/{ABOUT_FILE}")) if log_folder else []
    found = [folder for folder in stored if name.rstrip("/") in (folder.name, str(folder))]
    found = found or [folder for folder in stored if _is_of(folder, name)]
    if len(found) > 1:
        folders = ", ".join(folder.name for folder in found[-5:])
        raise UserError(f"{name!r} has {len(found)} sessions; name a folder, such as {folders}")
    if not found:
        where = f"in {log_folder}" if log_folder else "there, and there is no log_folder"
        raise UserError(f"yoke: no session {name[:200]!r} is {where}")
    return found[0]


def _is_of(folder: Path, participant: str) -> bool:
    try:
        return name_key(read_about(folder)["participant"]) == name_key(participant)
    except UserError:  # someone else's damaged session must not stop this one
        return False
