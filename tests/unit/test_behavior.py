"""Decisions, on scripted timelines through the whole policy."""

from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import changes
from timelines import FAINT_SMILE, FROWNING, RESTING, SMILING, Robot, after_rest, face

from emotion_module.behavior.policy import Policy
from emotion_module.core.filters import Percentiles
from emotion_module.core.timeline import Timeline
from emotion_module.labels import VALENCE_OF, most_probable

RATES = (15, 30, 60)
odds = st.floats(-12, 12)
faces = st.builds(
    face,
    identity=st.integers(1, 3),
    size=st.floats(20, 200),
    **dict.fromkeys(("mouth_moves", "obscured", "readable", "facing"), st.booleans()),
    **dict.fromkeys(("happiness", "surprise", "anger", "sadness"), odds),
)
scripts = st.lists(
    st.tuples(st.floats(0.02, 1.5), st.lists(faces, unique_by=lambda f: f.id)), max_size=12
)


def talking(robot, seconds, *syllables):
    spoken = [
        robot.sees(0.13, s)
        for _ in range(round(seconds / 0.13 / len(syllables)))
        for s in syllables
    ]
    return [decision for syllable in spoken for decision in syllable]


@pytest.mark.parametrize("fps", RATES)
def test_a_broad_smile_is_answered_within_200_ms(fps):
    assert after_rest(fps).delay("hap", SMILING) <= 0.2


def test_the_delay_does_not_jump_between_slow_frame_rates():
    for fps in (1, 2, 3, 3.4, 4, 5, 7, 10):
        assert 0 < after_rest(fps, 5).delay("hap", SMILING) <= max(1 / fps, 0.3)


@pytest.mark.parametrize("stall", (0.31, 1.0))
@pytest.mark.parametrize(
    ("before", "blip", "shown"), ((RESTING, SMILING, "neu"), (SMILING, RESTING, "hap"))
)
def test_one_frame_after_a_stall_changes_nothing(stall, before, blip, shown):
    robot = Robot()
    robot.sees(3, before)
    robot.time += stall
    assert robot.shows(0, blip) + robot.shows(1, before) == [shown, shown]


def test_a_faint_smile_counts_only_against_a_rest():
    assert after_rest().shows(1, FAINT_SMILE) == ["neu", "hap"]
    assert after_rest(baseline=False).shows(1, FAINT_SMILE) == ["neu"]
    assert Robot().shows(10, FAINT_SMILE) == ["neu"]


def test_a_faint_change_counts_less_when_the_head_has_turned_or_is_moving():
    assert after_rest().shows(2, face(happiness=-4)._replace(head=(25, 0))) == ["neu"]
    assert after_rest().shows(2, face(happiness=-4)._replace(speed=3)) == ["neu"]
    assert after_rest().shows(2, face(happiness=-4)) == ["neu", "hap"]


def test_more_is_asked_of_a_recogniser_that_speech_and_pose_mislead():
    assert after_rest(steadiness=0).shows(2, face(happiness=-4.5)) == ["neu"]
    assert after_rest().shows(2, face(happiness=-4.5)) == ["neu", "hap"]


def test_a_tiny_probability_is_not_amplified():
    robot = after_rest(sight=face(happiness=-12, anger=-12))
    assert robot.shows(5, face(happiness=-5.2, anger=-2.5)) == ["neu"]


@pytest.mark.parametrize(("sight", "shown"), ((SMILING, "hap"), (FROWNING, "ang")))
def test_a_plain_expression_is_never_taken_for_rest(sight, shown):
    assert Robot(15).shows(90, sight) == [shown]


@given(st.floats(-12, 0), st.floats(-12, 0), st.sampled_from(("happiness", "surprise", "anger")))
def test_whatever_the_rest_caused_is_gone_within_25_s(before, after, emotion):
    robot = after_rest(5, 30, face(**{emotion: before}))
    assert robot.shows(25, face(**{emotion: after}))[-1] == "neu"


@pytest.mark.parametrize("fps", RATES)
def test_the_shapes_of_speech_change_nothing(fps):
    shapes = ({"happiness": -1}, {"surprise": 3}, {"happiness": -1}, {"anger": 3}, {})
    robot = Robot(fps)
    robot.sees(0, RESTING)
    decisions = talking(robot, 10, *(face(mouth_moves=True, **shape) for shape in shapes))
    assert {decision.expression for decision in decisions} == {"neu"}
    assert decisions[-1].verdicts[0].speaking


def test_a_talker_needs_a_plainer_smile():
    robot = after_rest(sight=face(mouth_moves=True))
    assert robot.shows(3, face(mouth_moves=True, happiness=-2)) == ["neu"]
    assert robot.shows(1, face(mouth_moves=True, happiness=4)) == ["neu", "hap"]


def test_the_start_of_a_smile_is_not_speech():
    robot = after_rest()
    decisions = robot.sees(0.3, face(mouth_moves=True, happiness=-2)) + robot.sees(1, FAINT_SMILE)
    assert not any(decision.verdicts[0].speaking for decision in decisions)


@pytest.mark.parametrize("fps", RATES)
def test_someone_who_smiled_left_and_came_back_at_rest_gets_no_smile(fps):
    robot = after_rest(fps)
    robot.sees(1, SMILING)
    assert robot.shows(2) == ["hap", "neu"]
    assert robot.shows(2, RESTING) == ["neu"]
    assert robot.shows(1, FAINT_SMILE) == ["neu", "hap"]  # their rest is remembered


def test_the_expression_lingers_even_when_nobody_is_remembered():
    robot = Robot()
    robot.remembers = False
    robot.sees(1, SMILING)
    assert robot.delay("neu") == pytest.approx(Policy.linger, abs=0.05)


@given(st.floats(-1.5, 8), st.floats(-8, Policy.silent.ceiling.negative), st.floats(0.5, 40))
def test_relaxing_from_a_polite_smile_is_never_anger(smile, resting_anger, seconds):
    robot = Robot(10)
    robot.sees(seconds, face(happiness=smile, anger=-12))
    assert "ang" not in robot.shows(5, face(anger=resting_anger))


@pytest.mark.parametrize("fps", RATES)
def test_a_smile_that_wavers_at_the_threshold_is_held_and_then_let_go(fps):
    robot = after_rest(fps, baseline=False)
    for _ in range(10):
        robot.sees(0.6, face(happiness=0.6))
        robot.sees(0.6, face(happiness=-0.3))
    robot.sees(0.6, RESTING)
    assert changes([decision.expression for decision in robot.decisions]) == ["neu", "hap", "neu"]


def test_a_frown_follows_a_smile_with_no_long_gap():
    robot = after_rest()
    robot.sees(1, SMILING)
    assert robot.delay("ang", FROWNING) < 0.5


def test_a_strong_frown_is_not_read_as_a_smile():
    assert after_rest().shows(2, face(happiness=2, anger=6)) == ["neu", "ang"]


@pytest.mark.parametrize("baseline", (True, False))
def test_confidence_is_the_reported_probability_that_a_label_needs(baseline):
    sight = face(happiness=-2.5 if baseline else 1.2)
    reported = after_rest(baseline=baseline).sees(0, sight)[0].verdicts[0].reading.valence
    for change, shown in ((-0.02, ["neu", "hap"]), (0.02, ["neu"])):
        robot = after_rest(baseline=baseline, confidence=reported["positive"] + change)
        assert robot.shows(1, sight) == shown


@given(odds, odds, odds, odds)
def test_reported_probabilities_agree_with_a_settled_label(rest, happiness, surprise, anger):
    robot = Robot(10)
    robot.sees(5, face(happiness=rest))
    (verdict,) = robot.sees(2, face(happiness=happiness, surprise=surprise, anger=anger))[
        -1
    ].verdicts
    valence = verdict.reading.valence
    assert (
        sum(valence.values()) == pytest.approx(1) and VALENCE_OF[verdict.emotion] == verdict.label
    )
    assert verdict.label in (
        most_probable(valence),
        "neutral" if max(valence.values()) < 0.55 else "",
    )


def test_a_still_and_baseline_false_keep_the_recognisers_own_probabilities():
    assert Robot().decider.decide_still([FAINT_SMILE]).verdicts[0].reading == FAINT_SMILE.reading
    assert (
        after_rest(baseline=False).sees(1, FAINT_SMILE)[-1].verdicts[0].reading
        == FAINT_SMILE.reading
    )


def test_calibrate_takes_even_a_plain_frown_as_rest_and_keeps_it():
    robot = Robot(10)
    assert robot.shows(2, FROWNING) == ["ang"] and robot.decider.calibrate() == 1
    assert robot.shows(2, FROWNING)[-1] == "neu"
    robot.sees(60, RESTING)
    assert robot.shows(3, FROWNING) == ["neu"]


def test_a_label_outlasts_a_passing_hand_but_not_a_mask():
    robot = Robot()
    robot.sees(2, SMILING)
    assert robot.shows(1, face(obscured=True, anger=5)) + robot.shows(1, SMILING) == ["hap", "hap"]
    assert robot.shows(3, face(readable=False, happiness=5)) == ["hap", "neu"]
    assert robot.decisions[-1].verdicts[0].reading.valence["neutral"] == 1
    assert Robot().shows(2, face(readable=False, happiness=5)) == ["neu"]


def test_the_basic_emotion_changes_within_a_valence():
    robot = after_rest()
    robot.sees(2, face(sadness=4))
    robot.sees(2, FROWNING)
    emotions = [decision.verdicts[0].emotion for decision in robot.decisions]
    assert changes(emotions) == ["neutral", "sadness", "anger"]


def test_the_hold_is_on_the_robots_face_when_attention_moves():
    robot = Robot(linger=0)
    robot.sees(2, RESTING, face(2, size=30, anger=4))
    while robot.shows(0, SMILING, face(2, size=30, anger=4)) != ["hap"]:
        pass
    assert robot.delay("ang", face(2, size=30, anger=4)) >= Policy.hold - 0.05


@given(scripts, st.sampled_from(RATES), st.floats(0, 3))
def test_no_expression_is_shown_for_only_an_instant(script, fps, linger):
    robot = Robot(fps, linger=linger)
    for seconds, sights in script:
        robot.sees(seconds, *sights)
    shown = [decision.expression for decision in robot.decisions]
    starts = [i for i in range(1, len(shown)) if shown[i] != shown[i - 1]]
    for start, end in pairwise(starts):
        least = Policy.neutral_hold if shown[start] == "neu" else Policy.hold
        assert (end - start) / fps > least - 1e-5


@given(st.lists(st.floats(-1e12, 1e12), min_size=2))
def test_time_moves_forward_whatever_the_stamps(stamps):
    timeline = Timeline()
    times = [timeline.advance(stamp).now for stamp in stamps]
    assert times == sorted(set(times))


@given(st.lists(odds, min_size=1), st.integers(1, 9), st.floats(0, 0.99))
def test_a_percentile_is_of_the_latest_values(values, keep, share):
    history = Percentiles()
    for value in values:
        history.add(value, keep)
    latest = sorted(values[-keep:])
    assert history.at(share) == latest[int(share * len(latest))]
