"""Work that may never return, on threads that the process does not wait for."""

import logging
import threading
import time
from collections.abc import Callable, Iterable

log = logging.getLogger(__name__)


def in_background(work: Callable[[], object]) -> threading.Thread:
    thread = threading.Thread(target=work, daemon=True)
    thread.start()
    return thread


def finish_within(seconds: float, jobs: Iterable[Callable[[], object]]) -> None:
    deadline = time.monotonic() + seconds
    for thread in [in_background(job) for job in jobs]:
        thread.join(max(deadline - time.monotonic(), 0))


def keep_doing(work: Callable[[], object], pause: Callable[[], bool]) -> None:
    """Until `pause`, which waits between rounds, returns true. No exception ends it."""

    def repeat() -> None:
        complaint = ""
        while True:
            try:
                work()
            except Exception as error:
                if repr(error) != complaint:
                    log.exception("a background task failed, and will be tried again")
                complaint = repr(error)
            if pause():
                return

    in_background(repeat)
