"""Makes and remakes the connections to the camera and the face."""

import logging
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext

from emotion_module.robot.ports import Network

log = logging.getLogger(__name__)

Route = tuple[str, str, str]  # source, target, carrier


class Link:
    def __init__(
        self,
        network: Network,
        on_connect: Callable[[], None],
        releasing: Callable[[], AbstractContextManager[None]] = nullcontext,
    ) -> None:
        self._network = network
        self._on_connect, self._releasing = on_connect, releasing
        self._made: Route | None = None
        self._reported: Route | None = None

    @property
    def is_ours(self) -> bool:
        return self._made is not None

    def keep(self, route: Route | None, connections: int, in_doubt: bool) -> None:
        """Drops a connection that is no longer wanted. With `in_doubt`, checks and connects."""
        if self._made and self._made != route:
            with self._releasing():
                self._network.disconnect(*self._made[:2])
            self._made, in_doubt = None, True
        if route is None or not in_doubt:
            return
        # Over udp, a sender still lists a connection to a reader that has died.
        if connections and self._network.is_connected(*route):
            self._made = route
        elif self._network.connect(*route):
            log.info("connected %s to %s", *route[:2])
            self._made, self._reported = route, None
            self._on_connect()
        elif self._reported != route:
            log.info("waiting to connect %s to %s", *route[:2])
            self._reported = route

    def disown(self) -> None:
        self._made = None
