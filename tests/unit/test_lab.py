import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from emotion_module.display.led_codes import CLASSIC, LedState
from emotion_module.display.robot_face import draw_robot_face
from emotion_module.errors import UserError
from emotion_module.lab.experiment import judge, planned_valences
from emotion_module.lab.trial_log import Trial, append_trial, read_trials, summarise
from emotion_module.results import Face
from emotion_module.robot.gaze import MAX_STEP, PERIOD, GazeTargets


def lit(codes, head="classic"):
    state = LedState()
    for code in codes:
        state = state.after(code, head)
    return state


def test_every_expression_has_its_own_picture():
    assert len({draw_robot_face(lit(codes[:3])).tobytes() for codes in CLASSIC.values()}) == 8


def test_rfe_numbers_light_the_same_faces():
    assert lit(("L04", "R04", "M04"), "rfe") == lit(CLASSIC["ang"][:3])


@given(st.lists(st.text("LRMS019aFx", max_size=4)), st.sampled_from(("classic", "rfe")))
def test_any_codes_can_be_drawn(codes, head):
    assert draw_robot_face(lit(codes, head)).shape == (360, 360, 3)


@given(st.lists(st.tuples(st.integers(0, 280), st.integers(0, 200)), min_size=1))
def test_gaze_targets_are_few_near_each_other_and_in_the_image(corners):
    gaze, sent = GazeTargets(), []
    for step, corner in enumerate(corners):
        face = Face({}, id=1, box=(*corner, 40, 40), label="neutral")
        if target := gaze.next(face, (240, 320), "left", step / 15):
            sent.append((step / 15, *target[1:]))
    steps = np.diff([(-1, 160, 120, 1), *sent], axis=0)
    assert (steps[:, 0] >= PERIOD - 1e-9).all() and (
        abs(steps[:, 1:3]) <= MAX_STEP * 320 + 1e-9
    ).all()
    assert all(0 <= u <= 320 and 0 <= v <= 240 and 0.4 <= z <= 3 for _, u, v, z in sent)


@given(st.text(), st.integers(1, 30))
def test_a_plan_is_balanced_and_repeats(subject, count):
    plan = planned_valences(subject, count)
    assert plan == planned_valences(subject, count + 5)[:count]
    assert all(count // 3 <= plan.count(valence) <= count // 3 + 1 for valence in plan)


def test_a_trial_is_judged_after_the_reaction_time():
    seen = [
        (0.2, "neutral"),
        (0.5, "neutral"),
        (0.8, "positive"),
        (1.5, "positive"),
        (2, "no face"),
    ]
    assert judge("a", "1", "positive", seen, 1) == Trial("a", "1", "positive", "positive", 0.8)
    assert judge("a", "1", "neutral", seen[-1:], 1).answered == "no face"


def test_the_log_keeps_text_as_text_and_checks_its_version(tmp_path):
    path = tmp_path / "log.csv"
    trials = [
        Trial("=1+1", "1", "positive", "positive", 0.4),
        Trial("b", "1", "neutral", "no face", None),
    ]
    for trial in trials:
        append_trial(path, trial)
    assert read_trials(path) == trials and "\n'=1+1," in path.read_text()
    assert "50.0%" in summarise(trials) and "74.2%" in summarise(trials)
    path.write_text(path.read_text().replace(",1\n", ",2\n"))
    with pytest.raises(UserError, match="format version 2"):
        read_trials(path)
