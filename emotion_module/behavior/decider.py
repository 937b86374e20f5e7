"""From the faces in a frame to the robot's own."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from emotion_module.behavior.attention import Attention, Candidate
from emotion_module.behavior.events import Announcer
from emotion_module.behavior.hold import Hold
from emotion_module.behavior.person import Person, Sight, Verdict, judge_still
from emotion_module.behavior.policy import Policy
from emotion_module.behavior.response import Response
from emotion_module.core.timeline import Moment
from emotion_module.labels import NEUTRAL_FACE
from emotion_module.results import Event


class Decision(NamedTuple):
    verdicts: list[Verdict]  # one for each sight
    attended: int | None  # None too while the attended person is out of sight
    expression: str
    events: list[Event]


class Decider:
    """`policy` and `mapping`, from a label or basic emotion to an expression, may be replaced."""

    def __init__(self, policy: Policy, mapping: Mapping[str, str]) -> None:
        self.policy, self.mapping = policy, mapping
        self.response = Response()
        self._announcer = Announcer()
        self._people: dict[int, Person] = {}
        self._in_view: list[int] = []
        self._attention, self._answered = Attention(), Hold(NEUTRAL_FACE)
        self._is_first_frame, self._is_in_session = True, False
        self.participant: int | None = None
        self.chosen: int | None = None  # by the operator

    @property
    def attended(self) -> int | None:
        return self._attention.person

    @property
    def kept(self) -> tuple[int | None, ...]:
        """Those who must be remembered however long they are away."""
        return self.participant, self.chosen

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
        people.update({s.id: Person(s, moment, policy) for s in sights if s.id not in people})
        verdicts = {s.id: people[s.id].see(s, moment, policy, self._is_first_frame) for s in sights}
        self._in_view, self._is_first_frame = list(verdicts), False
        self._announcer.see(verdicts, people, moment.now, policy.linger)
        attended = self._attend(sights, verdicts, people.keys() - replaced, moment.now)
        wanted = NEUTRAL_FACE if attended is None else self._answer(people[attended].verdict)
        self._answered.offer(wanted, moment.now, self._answered.value == NEUTRAL_FACE, policy)
        seen = attended if attended in verdicts else None
        return Decision(list(verdicts.values()), seen, *self.carry_on(moment.now))

    def carry_on(self, now: float) -> tuple[str, list[Event]]:
        """The robot's face, which can change with no frame, and the events since the last call."""
        expression = self.response.face(self._answered.value, now, self.policy)
        self._announcer.on_change("attended", "id", self._attention.person)
        self._announcer.on_change("participant", "id", self.participant)
        self._announcer.on_change("expression", "expression", expression)
        return expression, self._announcer.take()

    def decide_still(self, sights: Sequence[Sight]) -> Decision:
        """A lone image, apart from any stream. The first face is the one answered."""
        verdicts = [judge_still(sight, self.policy) for sight in sights]
        answers = sights and self.policy.response in ("live", "delayed")
        expression = self._answer(verdicts[0]) if answers else NEUTRAL_FACE
        return Decision(verdicts, sights[0].id if sights else None, expression, [])

    def calibrate(self) -> int:
        """Takes the next moments as the rest of everyone in view. Returns how many they are."""
        for identity in self._in_view:
            self._people[identity].calibrate()
        return len(self._in_view)

    def choose(self, person: int | None) -> None:
        """The robot answers only this person, or with None, whomever the policy picks."""
        self.chosen = person
        if self._is_in_session and person is not None:
            self.participant = person

    def set_session(self, is_open: bool) -> None:
        self._is_in_session, self.participant = is_open, None
        # A choice must not outlast its person, or the robot would ignore the next one.
        if not is_open or self.chosen not in self._in_view:
            self.chosen = None

    def lose_sight(self) -> None:
        """Everyone leaves at once, and is remembered."""
        self._in_view = []
        self._attention, self._answered = Attention(), Hold(NEUTRAL_FACE)
        self._announcer.everyone_leaves()

    def forget_everyone(self) -> None:
        self.lose_sight()
        self.forget_readings()
        self.response.forget()
        self.participant = self.chosen = None
        self._is_first_frame = True

    def forget_readings(self) -> None:
        """For a new recogniser, whose probabilities the old rests say nothing about."""
        self._people, self._in_view = {}, []

    def _attend(
        self,
        sights: Sequence[Sight],
        verdicts: Mapping[int, Verdict],
        awaited: set[int],
        now: float,
    ) -> int | None:
        if self.chosen is not None:
            sights, awaited = [s for s in sights if s.id == self.chosen], awaited & {self.chosen}
        in_view = {
            s.id: Candidate(s.size, s.facing, verdicts[s.id].label == "positive") for s in sights
        }
        attended = self._attention.update(in_view, awaited, now, self.policy)
        # Not someone who has just gone, or in whose seat another may already sit.
        is_wanted = self._is_in_session and self.participant is None
        if is_wanted and any(s.id == attended and not s.in_doubt for s in sights):
            self.participant = attended
        return attended

    def _answer(self, verdict: Verdict) -> str:
        """A basic emotion's own entry comes before its valence's."""
        return self.mapping.get(verdict.emotion or verdict.label) or self.mapping[verdict.label]
