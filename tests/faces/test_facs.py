"""The action-unit recogniser on real faces."""

import math

import cv2
import numpy as np
import pytest
from action_units import correlation, count_blinks, filmed
from camera import SimulatedCamera
from support import BROAD_SMILERS, changes, film, table

from emotion_module import Pipeline
from emotion_module.config.resolver import CONF
from emotion_module.datasets.corpus import open_corpus
from emotion_module.errors import UserError
from emotion_module.media.sources import open_source
from emotion_module.pipeline import OPENERS
from emotion_module.recognizers.facs import points
from emotion_module.training.common.teacher import Teacher
from emotion_module.training.units.anatomy import ANATOMY
from emotion_module.training.units.targets import RELIABLE
from emotion_module.vision.pose import Pose

UNTRUSTED = ["AU7", "AU17"]  # among those that the manual's table marks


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
    units = [
        pipeline.process_still(s.content, cropped=True).faces[0].unit_intensities for s in samples
    ]

    def mean(unit, labels):
        return np.mean([u[unit] for u, s in zip(units, samples, strict=True) if s.label in labels])

    shown = {unit: anatomy.shown_in for unit, anatomy in ANATOMY.items() if anatomy.shown_in}
    shown |= {f"{unit}{side}": shown[unit] for unit in ("AU2", "AU12") for side in "LR"}
    assert [
        u for u, labels in shown.items() if mean(u, labels) <= 1.2 * mean(u, ["neutral"])
    ] == UNTRUSTED


def test_closed_eyes_are_a_closure_and_no_blink(pipeline, clip):
    frames = [frame for frame, _ in open_source(clip).frames]
    open_eyes, closed = frames[280], frames[40]
    pipeline.reset()
    before = film(pipeline, lambda _: open_eyes, 1)[-1].faces[0].unit_intensities
    pipeline.reset()
    results = film(pipeline, lambda _: closed, 2)
    after = results[-1].faces[0].unit_intensities
    assert before["AU43"] < 0.2 and after["AU43"] > 0.5 > 0.1 > after["AU45"]
    assert "blink" not in {event["event"] for result in results for event in result.events}


@pytest.fixture(scope="module")
def talkers(pipeline, data):
    pytest.importorskip("ai_edge_litert", reason="LiteRT, of the train extra, is not installed")
    unseen = ("grid-s1-0.mp4", "address-02-0.mp4", "address-08-0.mp4")
    samples = [s for s in open_corpus(data / "calm-talk").samples if s.name in unseen]
    return list(filmed(pipeline, data, [*samples, *open_corpus(data / "crema").samples]))


def test_units_follow_the_teacher_on_unseen_people(talkers):
    assert [unit for unit in RELIABLE if float(correlation(talkers, unit)) < 0.7] == []


def test_real_blinks_are_found(talkers):
    for ours in (lambda clip: clip.units["AU45"] > 0.3, lambda clip: clip.blinks):
        total, found, extra = count_blinks(talkers[:3], ours)
        assert total >= 15 and found >= 0.8 * total and extra <= 0.2 * total + 1


def test_reuse_loses_no_shallow_blink(data):
    frames = list(open_source(data / "calm-talk" / "grid-s2.mp4").frames)

    def blinks(reuse):
        pipeline = Pipeline(recognizer="facs", reuse=reuse)
        return sum({"event": "blink", "id": 1} in pipeline.process(*f).events for f in frames)

    assert blinks(0.1) >= blinks(0) - 1 >= 6


def test_blinks_reach_the_report(cli, data, tmp_path):
    video, results = data / "calm-talk" / "grid-s1-0.mp4", tmp_path / "r.csv"
    assert cli("analyze", video, "--recognizer", "both", "--output", results)[0] == 0
    assert cli("report", results, "--output", tmp_path)[0] == 0
    blinks, (row,) = (
        sum(r["blink"] == "true" for r in table(results)),
        table(tmp_path / "summary.csv"),
    )
    seconds = float(row["seconds"]) * float(row["readable"])
    assert blinks and float(row["blinks_per_minute"]) == pytest.approx(60 * blinks / seconds, 0.01)


def test_au12_never_falls_while_a_smile_grows(pipeline, london):
    for rest, smile in (london[index] for index in BROAD_SMILERS[:12]):
        pipeline.reset()

        def scene(time, rest=rest, smile=smile):
            return cv2.addWeighted(rest, 1 - min(time, 1), smile, min(time, 1), 0)

        values = np.array(
            [r.faces[0].unit_intensities["AU12"] for r in film(pipeline, scene, 1.3, 15)]
        )
        assert (np.maximum.accumulate(values) - values).max() < 0.05 and values[-1] > values[
            0
        ] + 0.1


def test_the_demos_crying_is_never_a_smile(pipeline, clip):
    pipeline.reset()
    shown = [(t, pipeline.process(frame, t).expression) for frame, t in open_source(clip).frames]
    assert {e for t, e in shown if t < 8} == {"neu", "ang"}
    assert np.mean([e == "hap" for t, e in shown if t > 10.5]) > 0.6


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


def test_a_table_is_opened_again_only_when_it_has_changed(tmp_path, monkeypatch):
    opened, opener, path = [], OPENERS["units"], tmp_path / "units.yaml"
    monkeypatch.setitem(OPENERS, "units", lambda p: opened.append(p) or opener(p))
    path.write_text((CONF / "action_units.yaml").read_text())
    pipeline = Pipeline(recognizer="facs", units=path)
    for recognizer in ("cccnn", "facs", "both"):
        pipeline.configure(recognizer=recognizer)
    assert len(opened) == 1
    path.write_text(path.read_text().replace("neutral_level: 0.4", "neutral_level: 0.5"))
    pipeline.configure(units=path)
    assert len(opened) == 2
