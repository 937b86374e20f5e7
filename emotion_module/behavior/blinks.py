"""Counts a blink once the eyes have opened again."""

from emotion_module.behavior.policy import Policy


class Blinks:
    def __init__(self) -> None:
        self._shut_since: float | None = None

    def has_ended(self, closing: float, now: float, policy: Policy) -> bool:
        """`closing` is AU45's intensity."""
        if self._shut_since is None:
            self._shut_since = now if closing > policy.blink else None
        elif closing < policy.blink / 2:
            lasted, self._shut_since = now - self._shut_since, None
            return lasted < policy.longest_blink
        return False
