"""A module's sessions, one at a time."""

import tempfile
from pathlib import Path
from typing import Any

from emotion_module.errors import UserError
from emotion_module.study.session_log import SessionLog


class Logbook:
    def __init__(self, folder: Path | None) -> None:
        """Refuses a folder that cannot be written now, and not once a participant is waiting."""
        self._folder = folder
        self.open: SessionLog | None = None
        self._all: list[SessionLog] = []  # the open one, and those that wait for the disk
        try:
            if folder:
                folder.mkdir(parents=True, exist_ok=True)
                tempfile.TemporaryFile(dir=folder).close()
        except OSError as error:
            raise UserError(f"cannot write in the log_folder {folder}: {error.strerror}") from None

    @property
    def state(self) -> str:
        problem = next((log.problem for log in self._all if log.problem), None)
        return f"failing: {problem}" if problem else "writing" if self.open else "idle"

    def prepare(self, participant: str, condition: str, about: dict[str, Any]) -> SessionLog:
        """Makes its folder. It is the open one once `open` is set to it."""
        if self._folder is None:
            raise UserError("there are no sessions without a log_folder; give one at launch")
        if self.open:
            raise UserError(f"{self.open.folder.name} is still open; send 'session stop' first")
        session = SessionLog(self._folder, participant, condition, about)
        self._all = [*(log for log in self._all if log.problem), session]
        return session
