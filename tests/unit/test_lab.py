import itertools
import threading

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import write_image

from emotion_module.core.threads import keep_doing
from emotion_module.datasets.folder import read_folder
from emotion_module.datasets.sample import Sample
from emotion_module.display.led_codes import CLASSIC, LedState
from emotion_module.display.robot_face import draw_robot_face
from emotion_module.errors import UserError
from emotion_module.lab.experiment import Experiment, judge, planned_valences
from emotion_module.lab.recorder import Recorder, check_subject
from emotion_module.lab.trial_log import Trial, append_trial, read_trials, summarise
from emotion_module.robot.gaze import MAX_STEP, PERIOD, GazeTargets, Lens, Seen, lens_in
from emotion_module.sim.network import SimNetwork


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
        seen = Seen((*corner, 40, 40), (240, 320), "left")
        if target := gaze.next(seen, Lens(320, 240, 240), step / 15):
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


def test_a_replay_takes_each_frames_own_answer_from_a_module_that_is_late(tmp_path):
    network, asked = SimNetwork(), []
    results = network.open_message_output("/m/emotion:o")

    def command(words):
        if words[0] == "replay":
            network.connect(words[1], "/m/image:i")
        return [["state", "running"]]

    def answer_after_the_second_try(frame, stamp, sender):
        label = "positive" if frame.any() else "negative"
        face = [["id", 1], ["label", label]]
        for _ in range(2 * (stamp in asked)):
            results.write([["attended", 1], ["faces", [face]]], stamp)
        asked.append(stamp)

    network.serve("/m/rpc", command)
    network.open_image_input("/m/image:i").deliver = answer_after_the_second_try
    frames = tuple(tmp_path / f"{number}.png" for number in range(3))
    for level, path in enumerate(frames):
        write_image(path, np.full((8, 8, 3), level, np.uint8))
    clip = Sample("clip", frames, "happiness", "ann")
    Experiment(network, "/m", "/trial", tmp_path / "log.csv").run_replay([clip], 1)
    assert [trial.answered for trial in read_trials(tmp_path / "log.csv")] == ["positive"]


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


def test_the_log_knows_a_person_by_any_spelling_and_an_emotion_by_its_valence(tmp_path):
    rows = ["Zoé,1,happy,positive", "zoe\u0301,2,negative,Sad", "ZOÉ,3,neutral,no face"]
    text = "subject,trial,asked,answered,reaction_s,version\n" + ",,1\n".join(rows) + ",,1\n"
    (tmp_path / "log.csv").write_text(text, "utf-8")
    trials = read_trials(tmp_path / "log.csv")
    assert {trial.subject for trial in trials} == {"Zoé"} == {check_subject("Zoe\u0301")}
    assert [trial.asked == trial.answered for trial in trials] == [True, True, False]
    (tmp_path / "log.csv").write_text(text + rows[0] + ",,1\n", "utf-8")
    assert read_trials(tmp_path / "log.csv") == trials
    (tmp_path / "log.csv").write_text(text + "Bo,1,positive,positive,-3,1\n", "utf-8")
    with pytest.raises(UserError, match=r"line 5: -3\.0 is no reaction time"):
        read_trials(tmp_path / "log.csv")


def test_depth_and_pixels_are_the_readers():
    seen = Seen((280, 200, 80, 80), (480, 640), "left")
    gaze = GazeTargets()
    *_, (_, u, v, z) = (gaze.next(seen, Lens(320, 240, 343), step / 4) for step in range(20))
    assert (u, v, z) == pytest.approx((160, 120, 343 * 0.16 / 40), abs=0.01)


@given(st.recursive(st.none() | st.floats() | st.text(max_size=3), st.lists, max_leaves=20))
def test_no_other_reply_gives_a_lens(reply):
    assert lens_in(["ack", reply], "left") is None


def test_a_task_outlives_its_exception(caplog):
    rounds, done = itertools.count(), threading.Event()
    keep_doing(lambda: done.set() if next(rounds) == 3 else 1 / 0, done.is_set)
    assert done.wait(30) and caplog.text.count("ZeroDivisionError") == 1


def test_a_clip_in_which_the_camera_stalls_is_asked_for_again(woman, tmp_path, capsys):
    times = itertools.chain((0, 0.1, 0.2, 0.3, 0.4), (5 + n / 10 for n in itertools.count()))
    Recorder(tmp_path, "ann", 0, 2).record(((woman["sad"], t) for t in times), ["sadness"])
    (sample,) = read_folder(tmp_path)
    assert len(list(sample.open().frames)) >= 57 and "stalled" in capsys.readouterr().err
