"""Turns what is so in each frame into what has changed."""

from collections.abc import Collection, Mapping

from emotion_module.behavior.person import Verdict
from emotion_module.labels import NEUTRAL_FACE
from emotion_module.results import Event


class Announcer:
    """Collects events until they are taken. A person arrives neutral, unless an event follows."""

    def __init__(self) -> None:
        self._events: list[Event] = []
        self._last_seen: dict[int, float] = {}  # of those who have arrived and not left
        self._showing: dict[int, tuple[str, str | None]] = {}  # of those who were not neutral
        self._told: dict[str, object] = {"expression": NEUTRAL_FACE}

    def take(self) -> list[Event]:
        events, self._events = self._events, []
        return events

    def add(self, event: str, **details: object) -> None:
        self._events.append({"event": event, **details})

    def on_change(self, event: str, key: str, value: object) -> None:
        if self._told.get(event) != value:
            self._told[event] = value
            self.add(event, **{key: value})

    def see(
        self, in_view: Mapping[int, Verdict], known: Collection[int], now: float, linger: float
    ) -> None:
        for person, last_seen in list(self._last_seen.items()):
            if person not in in_view and now - last_seen > linger:
                self._leave(person)
        for person, (_, label, emotion, _, blinked) in in_view.items():
            is_new = person not in self._last_seen
            self._last_seen[person] = now
            if is_new:
                self.add("arrived", id=person)
            before = self._showing.pop(person, None)
            if label != "neutral":
                self._showing[person] = label, emotion
            if self._showing.get(person) != before or (is_new and before):
                self.add("label", id=person, label=label, emotion=emotion)
            if blinked:
                self.add("blink", id=person)
        for person in [i for i in self._showing if i not in known]:
            del self._showing[person]

    def everyone_leaves(self) -> None:
        for person in list(self._last_seen):
            self._leave(person)

    def _leave(self, person: int) -> None:
        del self._last_seen[person]
        self.add("left", id=person)
