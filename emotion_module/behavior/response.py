"""A study's conditions: from the answer that a person has earned to the face that they get."""

import math
from bisect import bisect
from collections import deque
from collections.abc import Sequence

from emotion_module.behavior.hold import SLACK
from emotion_module.behavior.policy import Policy
from emotion_module.labels import NEUTRAL_FACE

Schedule = Sequence[tuple[float, str]]  # seconds from its start, and the expression from then on


class Response:
    def __init__(self) -> None:
        self.held: str | None = None  # by the operator, whatever the condition
        self._answers = deque([(-math.inf, NEUTRAL_FACE)])  # each change that is not yet over
        self.replay(())

    def replay(self, schedule: Schedule) -> None:
        """For `yoked`. It starts at the next moment."""
        self._schedule: Schedule = [(-math.inf, NEUTRAL_FACE), *schedule]
        self._replay_start: float | None = None

    def forget(self) -> None:
        self._answers = deque([(-math.inf, NEUTRAL_FACE)])

    def face(self, answer: str, now: float, policy: Policy) -> str:
        answers = self._answers
        if answer != answers[-1][1]:
            answers.append((now, answer))
        while len(answers) > 1 and answers[1][0] + policy.delay <= now + SLACK:
            answers.popleft()
        if self._replay_start is None:
            self._replay_start = now
        if self.held:
            return self.held
        match policy.response:
            case "still":
                return NEUTRAL_FACE
            case "delayed":
                return answers[0][1]
            case "yoked":
                played = now - self._replay_start + SLACK
                return self._schedule[bisect(self._schedule, played, key=lambda c: c[0]) - 1][1]
        return answer
