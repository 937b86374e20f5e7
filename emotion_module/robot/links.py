"""Makes and remakes one connection, to a camera or to a face."""

import logging
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, nullcontext
from typing import NamedTuple

from emotion_module.robot.ports import Address, Network

log = logging.getLogger(__name__)


class Route(NamedTuple):
    source: str
    target: str
    carrier: str


class Link:
    """`peer_is` says which end is the other program's: 'source' or 'target'."""

    def __init__(
        self,
        network: Network,
        peer_is: str,
        on_connect: Callable[[], None],
        releasing: Callable[[], AbstractContextManager[None]] = nullcontext,
    ) -> None:
        self._network, self._peer_is = network, peer_is
        self._on_connect, self._releasing = on_connect, releasing
        self._made: Route | None = None
        self._address: Address | None = None  # of the peer that it was made to
        self._reported: Sequence[Route] = ()

    @property
    def peer(self) -> str | None:
        return getattr(self._made, self._peer_is, None)

    def keep(
        self,
        wanted: Sequence[Route],
        connections: int,
        in_doubt: bool,
        address: Address | None = None,
    ) -> None:
        """Drops a connection that is not wanted. With `in_doubt`, sees that one is made.

        `address` is where the name server now says that the peer is, if it was asked.
        """
        if self._made and (self._made not in wanted or self._has_moved(address)):
            with self._releasing():
                self._network.disconnect(*self._made[:2])
            self._made, in_doubt = None, True
        if not in_doubt:
            return
        for route in sorted(wanted, key=lambda route: route != self._made):
            # Over udp, a sender still lists a connection to a reader that has died.
            was_made = bool(connections) and self._network.is_connected(*route)
            if was_made or self._network.connect(*route):
                is_new, self._made, self._reported = not was_made or route != self._made, route, ()
                self._address = self._network.address_of(getattr(route, self._peer_is))
                if is_new:
                    log.info("connected %s to %s", *route[:2])
                    self._on_connect()
                return
        if wanted and self._reported != wanted:
            log.info("waiting to connect %s to %s", *wanted[0][:2])
            self._reported = wanted

    def disown(self) -> None:
        self._made = None

    def _has_moved(self, address: Address | None) -> bool:
        """Another program has taken the peer's name, and the connection leads to the old one."""
        return address not in (None, self._address)
