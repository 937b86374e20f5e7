"""Whom the robot answers."""

from collections.abc import Callable, Collection, Mapping
from typing import NamedTuple

from emotion_module.behavior.policy import Policy


class Candidate(NamedTuple):
    size: float
    facing: bool
    smiling: bool


Candidates = Mapping[int, Candidate]


class Attention:
    """Waits for a person who is briefly gone; a rival must be ahead for a moment to take over."""

    def __init__(self) -> None:
        self.person: int | None = None
        self._since = self._last_seen = 0.0
        self._rival: tuple[int | None, float] = (None, 0.0)  # and since when
        self._waiting_since: dict[int, float] = {}
        self._rules: dict[str, Callable[[int, Candidates, float, Policy], int | None]] = {
            "first": lambda *_: None,
            "nearest": self._clearly_nearer,
            "turns": self._next_in_turn,
        }

    def update(
        self, in_view: Candidates, awaited: Collection[int], now: float, policy: Policy
    ) -> int | None:
        """`awaited` are those who may return."""
        waiting = self._waiting_since
        self._waiting_since = {i: waiting.get(i, now) for i in (*awaited, *in_view)}
        if self.person is not None and self.person in in_view:
            rival = self._rules[policy.attention](self.person, in_view, now, policy)
            if rival != self._rival[0]:
                self._rival = rival, now
            if rival is not None and now - self._rival[1] >= policy.takeover:
                self._turn_to(rival, now)
        elif self.person not in awaited or now - self._last_seen > policy.linger:
            nearest = max(in_view, key=lambda i: _nearness(in_view[i], policy), default=None)
            self._turn_to(nearest, now)
        if self.person is not None and self.person in in_view:
            self._last_seen = self._waiting_since[self.person] = now
        return self.person

    def _turn_to(self, person: int | None, now: float) -> None:
        self.person, self._since, self._rival = person, now, (None, now)

    def _clearly_nearer(
        self, own: int, in_view: Candidates, _: float, policy: Policy
    ) -> int | None:
        least = policy.clearly_nearer * in_view[own].size
        nearer = [i for i, other in in_view.items() if other.facing and other.size > least]
        # Two who are both nearer must not keep cancelling each other's claim.
        if self._rival[0] in nearer:
            return self._rival[0]
        return max(nearer, key=lambda i: in_view[i].size, default=None)

    def _next_in_turn(
        self, own: int, in_view: Candidates, now: float, policy: Policy
    ) -> int | None:
        def claim(person: int) -> float:
            return now - self._waiting_since[person] + policy.turn * in_view[person].smiling

        others = [i for i, other in in_view.items() if other.facing and i != own]
        best = max(others, key=claim, default=None)
        if best is None:
            return None
        is_keener = in_view[best].smiling and not in_view[own].smiling
        turn = policy.shortest_turn if is_keener or not in_view[own].facing else policy.turn
        return best if now - self._since >= turn - policy.takeover else None


def _nearness(candidate: Candidate, policy: Policy) -> float:
    return candidate.size * (policy.clearly_nearer if candidate.facing else 1)
