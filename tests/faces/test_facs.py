"""The action-unit recogniser on real faces."""

import math

import cv2
import numpy as np
import pytest
from camera import SimulatedCamera
from support import BROAD_SMILERS, changes, film

from emotion_module import Pipeline
from emotion_module.config.resolver import CONF
from emotion_module.datasets.corpus import open_corpus
from emotion_module.errors import UserError
from emotion_module.media.sources import open_source
from emotion_module.recognizers.facs import points
from emotion_module.training.common.teacher import Teacher
from emotion_module.training.units.anatomy import ANATOMY
from emotion_module.vision.pose import Pose


@pytest.fixture(scope="module")
def pipeline():
    return Pipeline(recognizer="facs")


def test_points_lie_near_the_teachers_on_unseen_people(pipeline, london, data):
    teacher, errors = Teacher(data / "mediapipe" / "face_landmark.tflite"), []
    for image in (image for person in london for image in person):
        face = pipeline.process_still(image).faces[0]
        x, y, width, height = face.box
        wanted = teacher.label(image, Pose(x + width / 2, y + height / 2, width)).points[:, :2]
        eyes = math.dist(*wanted[list(points.OUTER_EYE_CORNERS)])
        errors.append(np.linalg.norm(face.landmarks - wanted, axis=1).mean() / eyes)
    assert np.mean(errors) < 0.04


def test_each_unit_is_higher_in_the_classes_that_show_it(pipeline, data):
    samples = open_corpus(data / "ferplus").samples[::2]
    units = [pipeline.process_still(s.content, cropped=True).faces[0].action_units for s in samples]

    def mean(unit, labels):
        return np.mean([u[unit] for u, s in zip(units, samples, strict=True) if s.label in labels])

    shown = {unit: anatomy.shown_in for unit, anatomy in ANATOMY.items() if anatomy.shown_in}
    shown |= {f"{unit}{side}": shown[unit] for unit in ("AU2", "AU12") for side in "LR"}
    assert [u for u, labels in shown.items() if mean(u, labels) <= 1.2 * mean(u, ["neutral"])] == []


def test_closed_eyes_raise_a_blink_and_then_a_closure(pipeline, clip):
    frames = [frame for frame, _ in open_source(clip).frames]
    open_eyes, closed = frames[280], frames[40]
    pipeline.reset()
    before = film(pipeline, lambda _: open_eyes, 1)[-1].faces[0].action_units
    pipeline.reset()
    after = film(pipeline, lambda _: closed, 2)[-1].faces[0].action_units
    assert before["AU43"] < 0.05 and after["AU43"] > 0.3 > 0.1 > after["AU45"]


def test_a_smile_raises_au12_and_is_let_go(pipeline, london):
    camera, passed = SimulatedCamera(320, 240), []
    for rest, smile in (london[index] for index in BROAD_SMILERS[:12]):
        pipeline.reset()

        def scene(time, pictures=(rest, smile)):
            return camera.shoot([camera.swaying(pictures[2 <= time < 3.5], time, 1.0)])

        results = film(pipeline, scene, 5.5, fps=10)
        at_rest, smiling = (results[index].faces[0].action_units["AU12"] for index in (19, 34))
        shown = changes([result.expression for result in results[10:]])
        passed.append(smiling > at_rest + 0.1 and shown == ["neu", "hap", "neu"])
    assert sum(passed) >= 9


def test_a_nod_raises_no_emotion(pipeline, london):
    corners, calm = np.float32([[0, 0], [450, 0], [450, 450], [0, 450]]), []
    for rest, _ in london[:10]:

        def scene(time, rest=rest):
            pitch = math.radians(15) * math.sin(5 * max(time - 2, 0))
            x, y = (corners - 225).T
            near = 1 / (1 + y * math.sin(pitch) / 1200)
            moved = np.column_stack((x * near, y * math.cos(pitch) * near + 90 * pitch)) + 225
            warp = cv2.getPerspectiveTransform(corners, np.float32(moved))
            return cv2.warpPerspective(rest, warp, (450, 450), borderMode=cv2.BORDER_REPLICATE)

        pipeline.reset()
        calm.append({result.expression for result in film(pipeline, scene, 5, 15)[30:]} == {"neu"})
    assert all(calm)


def test_an_edited_table_is_used_and_a_mistyped_one_refused(woman, tmp_path):
    text, path = (CONF / "action_units.yaml").read_text(), tmp_path / "mine.yaml"
    path.write_text(text.replace("neutral_level: 0.4", "Neutral_Level: 0.95"))
    assert (
        Pipeline(recognizer="facs", units=path).process_still(woman["smiling"]).expression == "neu"
    )
    path.write_text(text.replace("brow_gap: -", "brow_gapp: -"))
    with pytest.raises(UserError, match="did you mean 'brow_gap'"):
        Pipeline(recognizer="facs", units=path)
