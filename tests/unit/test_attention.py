"""Whom the robot answers, on scripted timelines through the whole policy."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from timelines import Robot, face

POSTER, VISITOR = face(1, size=30), face(2, size=72)


def test_a_clearly_nearer_person_takes_over_after_a_moment():
    robot = Robot()
    assert robot.attends(2, POSTER) == [1]  # a photograph that is the only face is answered
    assert robot.attends(0.5, POSTER, VISITOR) == [1]
    assert robot.attends(0.5, POSTER, VISITOR) == [1, 2]


def test_neither_a_passer_by_nor_someone_who_looks_away_takes_over():
    robot = Robot()
    robot.sees(1, POSTER)
    for _ in range(5):
        assert robot.attends(0.5, POSTER, VISITOR) + robot.attends(0.2, POSTER) == [1, 1]
    assert robot.attends(5, POSTER, face(2, size=72, facing=False)) == [1]


def test_two_nearer_people_do_not_cancel_each_other():
    robot = Robot()
    robot.sees(1, POSTER)
    for step in range(6):
        last = robot.attends(0.2, POSTER, face(2, size=70 + step % 2 * 4), face(3, size=72))
    assert last != [1]


@given(
    st.lists(
        st.tuples(st.floats(50, 62), st.floats(50, 62), st.booleans()), min_size=1, max_size=15
    )
)
def test_two_people_at_about_one_distance_cause_no_hopping(steps):
    robot = Robot(10)
    for one, other, facing in steps:
        robot.sees(1, face(1, size=one, facing=facing), face(2, size=other))
    assert len({decision.attended for decision in robot.decisions}) == 1


def test_first_stays_with_a_person_until_they_have_been_gone_a_while():
    robot = Robot(attention="first")
    robot.sees(1, POSTER)
    assert robot.attends(10, POSTER, VISITOR) == [1]
    assert robot.attends(1, VISITOR) + robot.attends(1, VISITOR) == [None, None, 2]


@pytest.mark.parametrize("smiling", ((), (1,), (1, 2)))
def test_turns_gives_everyone_one_whoever_smiles(smiling):
    visitors = [face(n, size=30 * n, happiness=5 if n in smiling else -7) for n in (1, 2, 3, 4)]
    attended = [decision.attended for decision in Robot(10, attention="turns").sees(60, *visitors)]
    assert all(attended.count(n) >= 30 for n in (1, 2, 3, 4))
    assert all(attended.count(n) > attended.count(3) for n in smiling)


def test_turns_prefers_whoever_is_smiling():
    robot = Robot(attention="turns")
    robot.sees(1, face(1))
    robot.sees(1, face(1), face(2))
    assert robot.attends(2, face(1), face(2), face(3, happiness=5)) == [1, 3]
