"""Real faces in front of the simulated camera."""

import math
from itertools import pairwise

import cv2
import numpy as np
import pytest
from camera import Placement, SimulatedCamera
from support import BROAD_SMILERS, changes, film

from emotion_module import Pipeline
from emotion_module.config.settings import Settings
from emotion_module.media.images import read_image
from emotion_module.media.sources import open_source
from emotion_module.robot.messages import attended_face
from emotion_module.sim.harness import Harness

FACE_SHARE = 0.36  # of a London photograph's height


@pytest.fixture(scope="module")
def camera():
    return SimulatedCamera(320, 240)


@pytest.fixture(scope="module")
def people(london):
    return [london[index] for index in BROAD_SMILERS]


def standing(camera, picture, light=1.0):
    return lambda time: camera.shoot([camera.swaying(picture, time)], light)


def ids(results):
    return {face.id for result in results for face in result.faces}


def expressions(results):
    return changes([result.expression for result in results])


@pytest.mark.parametrize("recognizer", ("cccnn", "facs"))
def test_a_smile_held_for_a_minute_from_the_first_frame_stays(camera, people, recognizer):
    results = film(Pipeline(recognizer=recognizer), standing(camera, people[0][1]), 60, fps=15)
    assert expressions(results) == ["hap"]


def test_a_frown_held_for_a_minute_stays(camera, woman):
    assert expressions(film(Pipeline(), standing(camera, woman["sad"]), 60, fps=15)) == ["ang"]


@pytest.mark.parametrize("person", range(3))
def test_a_resting_face_that_sways_and_tilts_changes_nothing(camera, london, person):
    def scene(time):
        x, tilt = 160 + 40 * math.sin(time), 25 * math.sin(1.7 * time)
        return camera.shoot([Placement(london[person][0], x, 120, 200, tilt)])

    results = film(Pipeline(), scene, 60, fps=15)
    assert expressions(results) == ["neu"] and ids(results) == {1}


@pytest.mark.parametrize("fps", (15, 30, 60))
def test_a_broad_smile_is_answered_within_250_ms(camera, people, fps):
    for rest, smile in people[:4]:
        pipeline = Pipeline()
        assert expressions(film(pipeline, standing(camera, rest), 2, fps)) == ["neu"]
        assert film(pipeline, standing(camera, smile), 0.25, fps, start=2)[-1].expression == "hap"


@pytest.mark.parametrize("recognizer", ("cccnn", "facs"))
def test_a_polite_smile_on_arrival_does_not_make_the_real_rest_angry(camera, london, recognizer):
    pipeline, angry = Pipeline(recognizer=recognizer), 0
    for rest, smile in london:
        pipeline.reset()
        film(pipeline, standing(camera, smile), 2.5, fps=10)
        relaxed = film(pipeline, standing(camera, rest), 3, fps=10, start=2.5)
        angry += "ang" in expressions(relaxed)
    assert angry == 0


def test_the_robot_returns_to_neutral_after_the_person_leaves(camera, people):
    pipeline = Pipeline()
    film(pipeline, standing(camera, people[0][1]), 1)
    results = film(pipeline, lambda _: camera.shoot([]), 1.5, start=1)
    assert expressions(results) == ["hap", "neu"]
    assert all(not result.faces and result.attended is None for result in results)


@pytest.mark.parametrize("obstacle", ("black", "hand"))
def test_black_frames_or_a_passing_hand_change_nothing(camera, people, obstacle):
    for _, smile in people[:6]:

        def scene(time, smile=smile):
            frame = standing(camera, smile)(time)
            if 1 <= time < 1.8 and obstacle == "hand":
                x = round(70 + 180 * (time - 1) / 0.8)
                cv2.ellipse(frame, (x, 135), (32, 55), 0, 0, 360, (205, 160, 140), -1)
            return frame * (not (1 <= time < 1.3 and obstacle == "black"))

        results = film(Pipeline(), scene, 3)
        assert expressions(results) == ["hap"] and ids(results) == {1}
        assert results[-1].attended == 1


def test_with_attention_first_a_second_person_does_not_take_it(camera, people):
    def scene(time):
        newcomer = [Placement(people[1][1], 240, 120, 190)] * (time > 1)
        return camera.shoot([*newcomer, Placement(people[0][0], 70, 120, 130)])

    results = film(Pipeline(attention="first"), scene, 4)
    assert {result.attended for result in results} == {1} and expressions(results) == ["neu"]
    assert [face.label for face in results[-1].faces] == ["neutral", "positive"]


@pytest.mark.parametrize("pair", range(4))
def test_two_people_who_cross_keep_their_ids(camera, people, pair):
    behind, ahead = (
        picture[:, 110:340] for picture in (people[2 * pair][1], people[2 * pair + 1][0])
    )

    def scene(time):
        x = 70 + 180 * min(max(time - 1, 0) / 2.5, 1)
        return camera.shoot([Placement(behind, x, 120, 140), Placement(ahead, 320 - x, 120, 150)])

    results = film(Pipeline(), scene, 5)
    before, after = (
        [face.id for face in sorted(r.faces, key=lambda f: f.box[0])]
        for r in (results[20], results[-1])
    )
    assert len(before) == 2 and after == before[::-1]


@pytest.mark.parametrize("gap", (0, 0.5))
def test_someone_who_takes_anothers_place_starts_afresh(camera, london, gap):
    fresh = []
    for (_, first), (second, _) in pairwise(london[:21]):
        pipeline = Pipeline()
        film(pipeline, standing(camera, first), 0.7)
        film(pipeline, lambda _: camera.shoot([]), gap, start=0.7)
        last = film(pipeline, standing(camera, second), 1, start=0.7 + gap)[-1]
        fresh.append((last.attended, last.expression) == (2, "neu"))
    assert sum(fresh) >= 18


@pytest.mark.parametrize("fps", (15, 30))
def test_the_head_turns_and_the_whole_image_pans(camera, people, fps):
    def scene(time):
        return camera.shoot([Placement(people[2][1], 160 + 120 * math.sin(4 * time), 120, 110)])

    results = film(Pipeline(), scene, 4, fps)
    assert ids(results) == {1} and expressions(results) == ["hap"]
    assert np.mean([bool(result.faces) for result in results]) > 0.95


def test_a_dim_room(camera, people):
    for rest, smile in people[:4]:
        pipeline = Pipeline()
        results = film(pipeline, standing(camera, rest, 0.15), 2)
        results += film(pipeline, standing(camera, smile, 0.15), 1, start=2)
        assert expressions(results) == ["neu", "hap"]


@pytest.mark.parametrize("scale", (1, 2))
def test_the_smallest_face_is_found_in_time(london, scale):
    camera, found = SimulatedCamera(320 * scale, 240 * scale), {0.5: 0, 2.0: 0}
    pipeline, near = Pipeline(), Placement(london[-1][0], 70 * scale, 120 * scale, 130 * scale)
    for index, (rest, _) in enumerate(london[:10]):
        far = Placement(
            rest, (190 + 9 * index) * scale, (50 + 15 * index) * scale, 28 * scale / FACE_SHARE
        )
        for deadline, others in ((0.5, []), (2.0, [near])):
            pipeline.reset()
            start = 0.4 + index / 15
            film(pipeline, lambda _, o=others: camera.shoot(o), start, 15)
            last = film(pipeline, lambda _, o=[*others, far]: camera.shoot(o), deadline, 15, start)[
                -1
            ]
            found[deadline] += len(last.faces) == len(others) + 1
    assert found == {0.5: 10, 2.0: 10}


@pytest.mark.parametrize("size", ((640, 480), (320, 240)))
def test_a_person_two_metres_away_with_hands_near_the_face(data, size):
    pipeline, seen = Pipeline(), []
    for path in sorted((data / "room").glob("signing-*")):
        pipeline.reset()
        frames = open_source(path).frames
        results = [
            pipeline.process(cv2.resize(f, size, interpolation=cv2.INTER_AREA), t)
            for f, t in frames
        ]
        assert {result.attended for result in results} <= {1, None}
        seen += [len(result.faces) == 1 for result in results]  # one has a skull on his shirt
    assert np.mean(seen) >= 0.97


def test_scenes_without_a_face_seldom_yield_one(data):
    pipeline, fooled = Pipeline(), []
    for path in sorted((data / "no-faces").glob("*.jpg")):
        pipeline.reset()
        scene = read_image(path)
        fooled.append(bool(ids(film(pipeline, lambda _, image=scene: image, 1, 15))))
    assert np.mean(fooled) <= 0.02


def test_faces_past_the_limit_are_left_alone(camera, london):
    frame = camera.shoot(Placement(london[i][0], 55 + 105 * i, 120, 100) for i in range(3))
    assert len(Pipeline().process(frame, 0).faces) == 3
    assert len(film(Pipeline(max_faces=2), lambda _: frame, 1)[-1].faces) == 2


def test_a_stranger_on_another_camera_never_has_the_last_persons_id(london):
    lens = SimulatedCamera(320, 240)
    first, second = (lens.shoot([lens.swaying(london[n][0], 0)]) for n in (0, 9))
    with Harness(Settings()) as stage:
        for _ in range(30):
            stage.show(first, stage.network.now())
            stage.wait(1 / 30)
        stage.camera = stage.network.open_image_output("/other")
        stage.call("set", "camera", "/other")
        while stage.results.read(0):
            pass
        stage.show(second, stage.network.now())
        assert attended_face(stage.results.read(0)[0])["id"] == 2
