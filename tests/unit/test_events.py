"""Events and conditions, on scripted people."""

from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st
from timelines import FROWNING, RESTING, SMILING, Robot, after_rest, face

from emotion_module.config.mappings import read_mapping
from emotion_module.config.resolver import resolve

VISITS = st.lists(
    st.tuples(
        st.sampled_from([0.1, 0.7, 2.0]),
        st.dictionaries(st.integers(1, 3), st.sampled_from(["happiness", "anger", "fear", "x"])),
    ),
    max_size=8,
)


def play(robot, visits):
    for seconds, people in visits:
        robot.sees(seconds, *(face(i, 30 * i, **{shows: 4}) for i, shows in people.items()))
    return robot.decisions


def told(decisions):
    return [tuple(event.values()) for decision in decisions for event in decision.events]


def test_a_visit():
    robot = Robot()
    assert told(robot.sees(2, RESTING)) == [("arrived", 1), ("attended", 1)]
    assert told(robot.sees(1, SMILING)) == [
        ("label", 1, "positive", "happiness"),
        ("expression", "hap"),
    ]
    assert told(robot.sees(1) + robot.sees(1, SMILING) + robot.sees(1.1)) == []
    assert told(robot.sees(1)) == [("left", 1), ("attended", None), ("expression", "neu")]
    assert told(robot.sees(1, RESTING))[:2] == [("arrived", 1), ("label", 1, "neutral", "neutral")]


@given(VISITS, st.sampled_from(["live", "still", "delayed"]))
def test_the_events_alone_give_every_frames_state(visits, response):
    robot, labels, state = Robot(10, response=response), {}, {"expression": "neu", "attended": None}
    for seconds, people in [*visits, (5, {})]:
        before = len(robot.decisions)
        for decision in play(robot, [(seconds, people)])[before:]:
            for kind, value, *label in told([decision]):
                if kind == "arrived":
                    assert value not in labels
                    labels[value] = "neutral"
                elif kind == "left":
                    del labels[value]
                elif kind == "label":
                    assert value in labels
                    labels[value] = label[0]
                else:
                    assert state[kind] != value
                    state[kind] = value
            assert [labels[i] for i in people] == [verdict.label for verdict in decision.verdicts]
            assert state["expression"] == decision.expression
            assert decision.attended in (state["attended"], None)
    assert (labels, state) == ({}, {"expression": "neu", "attended": None})


@given(VISITS)
def test_every_condition_measures_alike(visits):
    live, still, late = (
        play(Robot(10, response=response, delay=1.5), visits)
        for response in ("live", "still", "delayed")
    )
    assert [d.verdicts for d in live] == [d.verdicts for d in still] == [d.verdicts for d in late]
    assert {d.expression for d in still} <= {"neu"}
    assert [d.expression for d in late] == (["neu"] * 15 + [d.expression for d in live])[
        : len(live)
    ]


def test_a_yoked_robot_ignores_the_person_and_a_held_face_the_yoke():
    robot = Robot(10, response="yoked")
    robot.decider.response.replay([(1, "sad"), (1.5, "hap"), (3, "neu")])
    assert [d.expression for d in robot.sees(2, SMILING)] == ["neu"] * 10 + ["sad"] * 5 + [
        "hap"
    ] * 5
    robot.decider.response.held = "shy"
    assert robot.shows(0.5, FROWNING) == ["shy"]
    robot.decider.response.held = None
    assert robot.shows(2) == ["hap", "neu"]


def test_a_late_answer_needs_no_frames():
    robot = after_rest(response="delayed")
    robot.sees(1, SMILING)
    robot.decider.lose_sight()
    faces = [robot.decider.carry_on(robot.time + wait) for wait in (0, 2.5, 3.1)]
    assert [expression for expression, _ in faces] == ["neu", "hap", "neu"]
    assert [event["event"] for event in faces[0][1]] == ["left", "attended"]


def test_a_chosen_person_is_the_only_one_answered():
    robot, near = after_rest(), face(2, 200, happiness=4)
    robot.decider.choose(1)
    assert robot.attends(3, RESTING, near) == [1] and robot.shows(5, near) == ["neu"]
    assert robot.attends(1, RESTING, near) == [1]
    robot.decider.choose(None)
    assert robot.shows(2, RESTING, near) == ["neu", "hap"]


def test_who_is_the_participant():
    robot = after_rest()
    decider = robot.decider
    decider.set_session(True)
    robot.sees(2, RESTING, face(2, 200))
    assert (decider.participant, robot.decisions[-1].attended) == (1, 2)
    decider.choose(2)
    assert decider.participant == 2
    decider.set_session(False)
    decider.set_session(True)
    robot.sees(0.3, face(2, 200)._replace(in_doubt=True))  # the next one has taken the seat
    robot.sees(2, face(3))
    assert decider.kept == (3, None)


@pytest.mark.parametrize("emotion", ("anger", "disgust", "sadness"))
def test_gentle_is_never_angry(emotion):
    robot = after_rest()
    robot.decider.mapping = read_mapping(resolve("mapping", "gentle"))
    assert robot.shows(2, face(**{emotion: 4})) + robot.shows(2, SMILING)[-1:] == [
        "neu",
        "sad",
        "hap",
    ]


@given(VISITS)
def test_a_sight_that_is_repeated_counts_as_one_that_is_made_again(visits):
    repeated, made_again = Robot(), Robot()
    play(repeated, visits)
    play(
        made_again, [(0, people) for seconds, people in visits for _ in range(round(30 * seconds))]
    )
    first, second = (
        [[v.label for v in d.verdicts] for d in r.decisions] for r in (repeated, made_again)
    )
    assert first == second


@pytest.mark.parametrize(("shut_for", "count"), [(0.1, 1), (0.4, 1), (1.5, 0)])
def test_a_blink_is_brief(shut_for, count):
    def eyes(closing):
        return RESTING._replace(
            reading=replace(RESTING.reading, unit_intensities={"AU45": closing})
        )

    robot = after_rest(sight=eyes(0.1))
    decisions = (
        robot.sees(shut_for, eyes(0.6)) + robot.sees(0.1, eyes(0.2)) + robot.sees(1, eyes(0))
    )
    assert told(decisions) == [("blink", 1)] * count
