"""Ending a connection without wedging the other program.

One that writes strictly, as emotionInterface and camCalib do, waits for ever if it is asked to drop
a reader while a message is on its way. It comes to no harm when it finds the reader gone. So our
end goes first.
"""

import time
from typing import Any

import yarp

from emotion_module.robot.ports import Vocab
from emotion_module.robot.yarp.admin import ask, connection_at, peers_at

NOTICE_SECONDS = 0.4  # a camera needs two frames to find a reader gone
POLL_SECONDS = 0.02


def drop(contact: Any, peer: str) -> None:
    ask(contact, [Vocab("del"), peer])


def hang_up(port: Any) -> list[str]:
    """On the named senders, whom `close` would ask to stop. Returns who they were."""
    own = port.where()
    senders = [name for name in peers_at(own, "in") or () if name.startswith("/")]
    for sender in senders:
        if "connectionless" in connection_at(own, sender):  # so it could never notice
            drop(yarp.Network.queryName(sender), port.getName())
        else:
            drop(own, sender)
    return senders


def see_dropped(contact: Any, direction: str, peer: str) -> None:
    """Tells the far end only if it has not noticed: it is idle, or the carrier is udp or mjpeg."""
    deadline = time.monotonic() + NOTICE_SECONDS
    while peer in (peers_at(contact, direction) or ()):
        if time.monotonic() > deadline:
            return drop(contact, peer)
        time.sleep(POLL_SECONDS)
