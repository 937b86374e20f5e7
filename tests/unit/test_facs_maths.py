"""The equations, against an independent solver and closed forms."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.integrate import solve_ivp
from scipy.ndimage import convolve
from scipy.optimize import brentq
from scipy.spatial.transform import Rotation

from emotion_module.config.resolver import shipped_model
from emotion_module.recognizers.facs import points
from emotion_module.recognizers.facs.dynamics import Dynamics
from emotion_module.recognizers.facs.fitter import ShapeEvidence
from emotion_module.recognizers.facs.gabor import GaborBank
from emotion_module.recognizers.facs.shape_model import remove_pose, rigid_fit
from emotion_module.recognizers.facs.textures import PATCHES

OPPOSITION = np.array([[0.0, 1, 0], [1, 0, 0], [0, 0, 0]])
PROTOTYPES = np.array([[1.0, 0, 0.3], [-0.2, 0.8, 0]])
TIME_SCALE = 20
inputs = st.lists(st.floats(0, 1), min_size=3, max_size=3).map(np.array)


def f(x):
    return x**2 / (5 + x**2)


def derivatives(_, state, drive):
    s, g, x, y = np.split(state, (3, 6, 9))
    evidence = np.maximum(PROTOTYPES @ x, 0)
    return np.concatenate(
        (
            -0.8 * s + 0.8 * drive,
            0.04 * (1 - g) - 0.08 * s * g,
            -0.3 * x + (1 - x) * (s * g + f(x)) - x * (OPPOSITION @ f(x)),
            -0.3 * y + (1 - y) * (evidence + f(y)) - y * f(y)[::-1],
        )
    )


def run(script, fps=30):
    dynamics = Dynamics(OPPOSITION, PROTOTYPES)
    for seconds, drive in script:
        for _ in range(round(seconds * fps)):
            dynamics.advance(np.array(drive, float), TIME_SCALE / fps)
    return dynamics


def state_of(dynamics):
    return np.concatenate((dynamics.filtered, dynamics.novelty, dynamics.units, dynamics.emotions))


@given(inputs, inputs, st.sampled_from((10, 30, 60)))
def test_the_layers_match_an_independent_solver_at_any_frame_rate(first, second, fps):
    script, state = [(0.5, first), (0.2, second)], state_of(run([]))
    for seconds, drive in script:
        state = solve_ivp(
            derivatives, (0, seconds * TIME_SCALE), state, args=(drive,), rtol=1e-7
        ).y[:, -1]
    assert state_of(run(script, fps)) == pytest.approx(state, abs=0.01)


@pytest.mark.parametrize("level", (0.1, 0.5, 1.0))
def test_the_steady_states_have_their_closed_forms(level):
    dynamics, novelty = run([(15, (0, 0, level))]), 0.04 / (0.04 + 0.08 * level)
    unit = brentq(lambda x: -0.3 * x + (1 - x) * (level * novelty + f(x)), 0, 1)
    assert state_of(dynamics)[[2, 5, 8]] == pytest.approx((level, novelty, unit), abs=1e-4)
    still = run([])
    still.settle(np.array((0, 0, level)))
    assert state_of(still) == pytest.approx(state_of(dynamics), abs=0.01)


def test_outputs_return_to_rest():
    dynamics = run([(3, (1, 1, 1)), (3, (0, 0, 0))])
    assert max(*dynamics.units, *dynamics.emotions) < 0.001


def test_a_permanent_wrinkle_fades():
    assert run([(10, (0, 0, 1))]).units[2] < 0.85 * run([(0.3, (0, 0, 1))]).units[2]


def test_opposing_units_suppress_each_other_and_others_do_not():
    alone, opposed, beside = (
        run([(1, d)]).units[0] for d in ((0.3, 0, 0), (0.3, 1, 0), (0.3, 0, 1))
    )
    assert opposed < 0.95 * alone and beside == alone


@given(st.lists(st.tuples(inputs, st.floats(1e-4, 1e5)), max_size=6))
def test_any_gap_is_stable(steps):
    dynamics = run([])
    for drive, duration in steps:
        dynamics.advance(4 * drive, duration)
        assert all(0 <= value <= 1 for value in (*dynamics.units, *dynamics.emotions))


def test_the_gabor_bank_is_a_convolution_with_no_dc():
    filters = [patch.gabor for patch in PATCHES.values()]
    patches = np.random.default_rng(0).normal(5, 1, (len(filters), 32, 32)).astype(np.float32)
    for gabor, patch, response in zip(
        filters, patches, GaborBank(filters).apply(patches), strict=True
    ):
        direct = convolve(patch.astype(complex), np.fft.fftshift(gabor.kernel()), mode="wrap")
        assert response == pytest.approx(direct.real, abs=1e-4)
        assert abs(response.mean()) < 1e-4 and gabor.frequency < 0.5


@pytest.fixture(scope="module")
def shape_model():
    return ShapeEvidence(shipped_model("shape")).model


@given(st.lists(st.floats(-0.6, 0.6), min_size=3, max_size=3), st.floats(0.3, 300))
def test_pose_is_removed(shape_model, angles, scale):
    seen = Rotation.from_rotvec(angles).apply(shape_model.mean) * scale + (30, -4, 9)
    frontal = remove_pose(seen, *rigid_fit(seen, shape_model.mean))
    assert frontal == pytest.approx(shape_model.mean, abs=1e-6)


def test_the_mean_shape_is_its_own_mirror_image(shape_model):
    assert shape_model.mean[points.MIRROR] * (-1, 1, 1) == pytest.approx(shape_model.mean, abs=1e-4)
