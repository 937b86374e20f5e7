"""What is drawn on a frame."""

from dataclasses import replace

import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from scripted_sessions import person

from emotion_module.display.overlay import draw_overlay
from emotion_module.results import Result

GREY = np.full((240, 320, 3), 128, np.uint8)


def test_one_frames_probability_changes_nothing():
    face = replace(person(), box=(100, 80, 60, 60))
    unsure = replace(face, valence={"neutral": 0.12, "positive": 0.88, "negative": 0.0})
    pictures = [draw_overlay(GREY, Result([each], 1, "neu")) for each in (face, unsure)]
    assert np.array_equal(*pictures)


@given(st.sets(st.tuples(st.integers(0, 6), st.integers(1, 3)), min_size=1))
def test_nothing_is_written_over_the_middle_of_a_face(seats):
    faces = [
        replace(person("happiness", i, speaking=True), box=(45 * column, 45 * row, 40, 40))
        for i, (column, row) in enumerate(seats)
    ]
    picture = draw_overlay(GREY, Result(faces, 0, "hap"))
    for x, y, *_ in (face.box for face in faces):
        assert (picture[y + 15 : y + 37, x + 3 : x + 37] == 128).all()
