"""From the faces in a frame to the robot's own."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from emotion_module.behavior.attention import Attention, Candidate
from emotion_module.behavior.hold import Hold
from emotion_module.behavior.person import Person, Sight, Verdict, judge_still
from emotion_module.behavior.policy import Policy
from emotion_module.behavior.rest import Rest
from emotion_module.core.timeline import Moment
from emotion_module.labels import NEUTRAL_FACE


class Decision(NamedTuple):
    verdicts: list[Verdict]  # one for each sight
    attended: int | None  # None too while the attended person is out of sight
    expression: str


class Decider:
    """`policy` and `mapping`, from a label or basic emotion to an expression, may be replaced."""

    def __init__(self, policy: Policy, mapping: Mapping[str, str]) -> None:
        self.policy, self.mapping = policy, mapping
        self._people: dict[int, Person] = {}
        self._in_view: list[int] = []
        self._attention = Attention()
        self._expression = Hold(NEUTRAL_FACE)
        self._is_first_frame = True

    def decide(
        self,
        sights: Sequence[Sight],
        remembered: Collection[int],
        moment: Moment,
        replaced: Collection[int] = (),
    ) -> Decision:
        """`remembered` has the ids of those in `sights`, and of those who may yet return.

        The robot does not wait for the `replaced`, in whose place someone else now stands.
        """
        policy, kept = self.policy, {*remembered, self._attention.person}  # for `linger`
        self._people = people = {i: p for i, p in self._people.items() if i in kept}
        self._in_view = [sight.id for sight in sights]
        people.update({s.id: Person(s, moment, policy) for s in sights if s.id not in people})
        verdicts = [people[s.id].see(s, moment, policy, self._is_first_frame) for s in sights]
        self._is_first_frame = False
        in_view = {
            sight.id: Candidate(sight.size, sight.facing, verdict.label == "positive")
            for sight, verdict in zip(sights, verdicts, strict=True)
        }
        attended = self._attention.update(in_view, people.keys() - replaced, moment.now, policy)
        wanted = NEUTRAL_FACE if attended is None else self._answer(people[attended].verdict)
        is_neutral = self._expression.value == NEUTRAL_FACE
        expression = self._expression.offer(wanted, moment.now, is_neutral, policy)
        return Decision(verdicts, attended if attended in in_view else None, expression)

    def decide_still(self, sights: Sequence[Sight]) -> Decision:
        """A lone image, apart from any stream. The first face is the one answered."""
        verdicts = [judge_still(sight, self.policy) for sight in sights]
        if not sights:
            return Decision([], None, NEUTRAL_FACE)
        return Decision(verdicts, sights[0].id, self._answer(verdicts[0]))

    def calibrate(self) -> int:
        """Takes the next moments as the rest of everyone in view. Returns how many they are."""
        for identity in self._in_view:
            self._people[identity].rest = Rest.on_demand()
        return len(self._in_view)

    def forget_readings(self) -> None:
        """For a new recogniser, whose probabilities the old rests say nothing about."""
        self._people, self._in_view = {}, []

    def _answer(self, verdict: Verdict) -> str:
        """A basic emotion's own entry comes before its valence's."""
        return self.mapping.get(verdict.emotion or verdict.label) or self.mapping[verdict.label]
