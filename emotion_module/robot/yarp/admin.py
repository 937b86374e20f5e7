"""Questions to a port itself, each with a deadline."""

import socket
from contextlib import suppress
from typing import Any

import yarp

from emotion_module.robot.ports import Message, Vocab
from emotion_module.robot.yarp.data import from_bottle, to_bottle

PEER_TIMEOUT = 1.0
ASKER = "admin"  # what YARP calls whoever asks


def style(carrier: str = "", timeout: float = PEER_TIMEOUT, admin: bool = False) -> Any:
    style = yarp.ContactStyle()
    style.carrier, style.timeout, style.quiet, style.admin = carrier, timeout, True, admin
    return style


def ask(contact: Any, command: Message, how: Any = None) -> Message | None:
    """An administrative command, unless `how` says otherwise."""
    reply, how = yarp.Bottle(), how or style("tcp", admin=True)
    answered = contact.isValid() and yarp.Network.write(contact, to_bottle(command), reply, how)
    return from_bottle(reply) if answered else None


def peers_at(contact: Any, direction: str) -> list[str] | None:
    names = ask(contact, [Vocab("list"), Vocab(direction)])
    return None if names is None else [str(peer) for peer in names if peer != ASKER]


def connection_at(contact: Any, sender: str) -> dict[str, Any]:
    """How the port describes its connection from that sender: `to`, `carrier` and so on."""
    reply = ask(contact, [Vocab("list"), Vocab("in"), sender]) or []
    return dict(item for item in reply if isinstance(item, list) and len(item) == 2)


def name_at(contact: Any) -> str | None:
    """What the port there calls itself, since a dead program's address may have passed on.

    It describes the connection that asks. `prop get` would have it start a shell.
    """
    return connection_at(contact, ASKER).get("to")


def is_listening(contact: Any) -> bool:
    """True for a suspended program too, as the system takes connections for it."""
    with suppress(OSError):
        try:
            socket.create_connection((contact.getHost(), contact.getPort()), PEER_TIMEOUT).close()
        except TimeoutError:
            # Its queue is full, unless the host is down. Binding works only if the host is ours.
            socket.create_server((contact.getHost(), 0)).close()
        return True
    return False
