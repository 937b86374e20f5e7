import numpy as np
import pytest

from emotion_module.recognizers.resting import RestingFace


def hold(rest, value, seconds, fps=30, neutrality=0.9, clear=False, at_rest=True):
    for _ in range(round(seconds * fps)):
        rest.observe(np.array([value]), 1 / fps, neutrality, clear, at_rest)


@pytest.mark.parametrize("fps", (15, 60))
def test_a_rest_is_learned_within_two_seconds_and_then_holds(fps):
    rest = RestingFace()
    hold(rest, 1.0, 2, fps)
    hold(rest, 5.0, 60, fps, at_rest=False)
    assert (rest.trust, rest.mean[0]) == pytest.approx((1, 1))


def test_a_clear_expression_is_never_rest():
    rest = RestingFace()
    hold(rest, 5.0, 60, clear=True)
    assert rest.mean is None


def test_someone_who_came_with_a_faint_smile_and_relaxes_gets_the_new_rest():
    rest = RestingFace()
    hold(rest, 2.0, 2, neutrality=0.5)
    hold(rest, 0.0, 3, neutrality=0.95, at_rest=False)
    assert rest.mean[0] < 0.8


def test_calibration_takes_even_a_clear_face_and_keeps_it():
    rest = RestingFace()
    hold(rest, 1.0, 2)
    rest.calibrate()
    hold(rest, 5.0, 2, clear=True)
    hold(rest, 0.0, 60)
    assert rest.mean[0] == pytest.approx(5)
