"""The signals that ask a program to end."""

import signal


def stop_signals() -> list[signal.Signals]:
    """A closed terminal counts, unless the program was started under nohup."""
    hang_up = getattr(signal, "SIGHUP", None)
    heeded = [hang_up] if hang_up and signal.getsignal(hang_up) != signal.SIG_IGN else []
    return [signal.SIGINT, signal.SIGTERM, *heeded]
