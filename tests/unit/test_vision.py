"""Geometry, crops and the ring buffer."""

import cv2
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from emotion_module.vision.crops import Region, crop, standardise, standardise_face
from emotion_module.vision.history import CropHistory
from emotion_module.vision.pose import Pose

poses = st.builds(
    Pose, st.floats(-300, 900), st.floats(-300, 900), st.floats(5, 900), st.floats(-1, 1)
)


@given(poses, poses)
def test_a_move_is_undone(one, other):
    assert one.moved(*one.move_to(other)) == pytest.approx(other, abs=1e-6)


@given(poses)
def test_any_pose_gives_a_box_in_the_frame_and_a_whole_crop(pose):
    x, y, width, height = pose.box((240, 322))
    assert 0 <= x < x + width <= 322 and 0 <= y < y + height <= 240
    assert crop(np.zeros((240, 322, 3), np.uint8), pose, Region(48, 64, 1.0)).shape == (64, 48)


@given(st.floats(30, 380), st.floats(-1, 1))
def test_a_crop_puts_a_spot_where_the_geometry_says(size, roll):
    pose, image = Pose(400.3, 390.6, size, roll), np.zeros((800, 800), np.uint8)
    spot = pose.moved(0.25, -0.125)
    centre = round((spot.x - 0.5) * 16), round((spot.y - 0.5) * 16)
    cv2.circle(image, centre, round(size * 1.6), 255, -1, cv2.LINE_AA, shift=4)
    moments = cv2.moments(crop(image, pose, Region(48, 48, 1.0)))
    found = moments["m10"] / moments["m00"] + 0.5, moments["m01"] / moments["m00"] + 0.5
    assert found == pytest.approx((36, 18), abs=0.4)


def test_standardising_removes_exposure_and_survives_black():
    grey = np.random.default_rng(0).integers(0, 100, (48, 48), np.uint8)
    assert standardise(grey * 2 + 30) == pytest.approx(standardise(grey), abs=0.05)
    assert not standardise(grey * 0).any()


def test_a_bright_wall_does_not_flatten_a_dark_face():
    window = np.full((48, 48), 255, np.uint8)
    window[:, 8:40] = np.random.default_rng(0).integers(20, 50, (48, 32))
    assert standardise_face(window)[:, 8:40].std() > 4 * standardise(window)[:, 8:40].std()


@pytest.mark.parametrize("fps", (15, 30, 60))
def test_the_four_frames_span_the_same_time_at_any_rate(fps):
    history = CropHistory(Region(4, 4, 1.0))
    for index in range(fps + 1):
        history.add(np.full((8, 8), 60 * index // fps, np.uint8), Pose(4, 4, 4), index / fps)
    assert [window[0, 0] for window in history.frames()] == [48, 52, 56, 60]
