"""The signals that ask a program to end."""

import os
import signal
import socket
import threading
import time


def stop_signals() -> list[signal.Signals]:
    """A closed terminal counts, unless the program was started under nohup."""
    hang_up = getattr(signal, "SIGHUP", None)
    heeded = [hang_up] if hang_up and signal.getsignal(hang_up) != signal.SIG_IGN else []
    return [signal.SIGINT, signal.SIGTERM, *heeded]


def end_within(seconds: float, status: int) -> None:
    """Ends the process this long after any signal that has a handler in Python.

    Such a handler does not run while the main thread waits in C, and a library can swallow its
    exception. The signal's byte is written whatever happens.
    """
    reader, writer = socket.socketpair()
    writer.setblocking(False)
    signal.set_wakeup_fd(writer.detach())

    def watch() -> None:
        reader.recv(1)
        time.sleep(seconds)
        os._exit(status)

    threading.Thread(target=watch, daemon=True).start()
