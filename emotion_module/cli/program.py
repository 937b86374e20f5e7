"""The process around a command: how signals end it. It imports little, so as to be ready early."""

import os
import signal
import sys
from contextlib import suppress
from typing import NoReturn

from emotion_module.core.signals import end_within, stop_signals

INTERRUPTED = 130
# These can wait on a frozen peer or name server, and have this many seconds to tidy up.
ON_YARP, GRACE_SECONDS = ("run", "camera", "face", "doctor", "record", "experiment"), 1.8


def program() -> NoReturn:
    name = "".join(sys.argv[1:2])
    stopped = 0 if name in ("run", "camera", "face") else INTERRUPTED
    for number in stop_signals():
        # Until it has opened its ports, the module has nothing to tidy up.
        signal.signal(number, _leave if name == "run" else signal.default_int_handler)
    if name in ON_YARP:
        end_within(GRACE_SECONDS, stopped)
    try:
        from emotion_module.cli.main import main

        status = main(sys.argv[1:])
    except KeyboardInterrupt:
        status = stopped
    except SystemExit as exit:  # after --help
        status = int(exit.code or 0)
    with suppress(KeyboardInterrupt, OSError):
        for stream in filter(None, (sys.stdout, sys.stderr)):
            stream.flush()
    # A normal exit would wait for, or crash on, a port that a frozen peer holds open.
    os._exit(status)


def _leave(*_: object) -> NoReturn:
    os._exit(0)
