"""Finding and keeping everyone, on people whom no model learned from."""

import itertools
from types import SimpleNamespace

import cv2
import numpy as np
import pytest
from false_reactions import play, score
from finding import in_scene, table, unseen
from hard_scenes import CASES, PEOPLE

from emotion_module import Pipeline
from emotion_module.display.preview import draw_preview
from emotion_module.lab.recorder import Recorder
from emotion_module.media.sources import open_source
from emotion_module.vision.detectors import LearnedDetector, ViolaJones

SOME = PEOPLE[::8]


@pytest.fixture(scope="module")
def pipeline(data):
    return Pipeline()


@pytest.fixture(scope="module")
def learned(data):
    """For many stills, on which Viola-Jones would take most of the time."""
    return Pipeline(detector="learned")


def faces_in(pipeline, images):
    return [pipeline.process_still(image).attended_face for image in images]


def test_every_group_is_found(learned):
    people, found = table("fairface/people.csv"), {}
    for seed, (name, picture) in enumerate(itertools.islice(unseen("fairface"), 700)):
        faces = learned.process_still(in_scene(picture, seed)).faces
        found.setdefault(people[name]["group"], []).append(bool(faces))
    shares = [np.mean(each) for each in found.values()]
    assert len(shares) == 7 and min(shares) >= 0.9 and max(shares) - min(shares) <= 0.08


def test_turned_heads_are_found_and_their_direction_given(pipeline):
    pictures = [
        (name.split("_")[1], cv2.resize(p, None, fx=2, fy=2)) for name, p in unseen("turned")
    ]
    for way, least, angle, sign in (
        ("left", 0.7, "yaw", 1),
        ("right", 0.7, "yaw", -1),
        ("up", 0.6, "pitch", 1),
    ):
        faces = faces_in(pipeline, [picture for own, picture in pictures if own == way])
        found = [face for face in faces if face]
        assert len(found) >= least * len(faces)
        assert sign * np.median([face.head[angle] for face in found]) > 25
        assert np.mean([face.facing for face in found]) < 0.2


def test_each_detector_works_alone_and_neither_has_a_veto(london):
    _, profile = next(pair for pair in unseen("turned") if "left" in pair[0])
    for detector, sees_profiles in (("both", True), ("learned", True), ("viola-jones", False)):
        pipeline = Pipeline(detector=detector)
        assert pipeline.process(london[0][0], 0).faces
        assert (
            bool(pipeline.process_still(cv2.resize(profile, None, fx=2, fy=2)).faces)
            == sees_profiles
        )


def test_a_still_goes_to_viola_jones_only_if_nobody_was_found(london, monkeypatch):
    asked, search = [], ViolaJones.in_still
    monkeypatch.setattr(ViolaJones, "in_still", lambda *a: asked.append(a) or search(*a))
    assert Pipeline().process_still(london[0][0]).faces and not asked
    monkeypatch.setattr(LearnedDetector, "in_still", lambda *_: ())
    corner = np.pad(london[0][0], ((0, 200), (400, 0), (0, 0)))
    assert Pipeline().process_still(corner).faces and asked


def test_real_masks_are_present_but_unreadable(learned):
    faces = faces_in(learned, (in_scene(p, n) for n, (_, p) in enumerate(unseen("masks"))))
    found = [face for face in faces if face]
    assert len(found) >= 0.75 * len(faces)
    assert np.mean([face.readable for face in found]) < 0.1
    assert np.mean([face.label != "neutral" for face in found]) < 0.02


def test_empty_houses_seldom_yield_a_face(pipeline):
    houses = (picture for _, picture in itertools.islice(unseen("houses"), 100))
    assert sum(map(bool, faces_in(pipeline, houses))) <= 2


def test_yaw_and_smiles_agree_with_genkis_authors(learned):
    labels = table("genki/smiles.csv")
    pairs = [(labels[name], learned.process_still(p).attended_face) for name, p in unseen("genki")]
    assert np.mean([abs(face.head["yaw"] - float(row["yaw"])) for row, face in pairs if face]) < 6
    right = [bool(f) and (f.label == "positive") == (row["smile"] == "1") for row, f in pairs]
    assert np.mean(right) >= 0.92


def test_all_three_people_in_the_corridor_are_found(pipeline, data):
    frames = open_source(data / "room" / "face-demographics-walking-and-pause.mp4").frames
    assert sum(len(result.faces) >= 3 for result in play(pipeline, frames)) >= 10


@pytest.mark.parametrize("case", CASES)
def test_a_hard_scene(pipeline, case):
    allowed = {"smile missed": 2}
    found = score(pipeline, case, SOME, fps=15)
    assert {
        mistake: who for mistake, who in found.items() if len(who) > allowed.get(mistake, 0)
    } == {}


def test_a_mask_and_a_cut_mouth_are_unreadable(pipeline):
    for case, who in itertools.product(("mask_put_on", "mouth_leaves_frame"), SOME[:3]):
        results = play(pipeline, CASES[case](who)(3.5, 10))
        assert results[15].faces[0].readable and not results[-1].faces[0].readable


def test_memory_sets_how_long_an_id_is_kept(data):
    frames = [frame for frame, _ in CASES["plain_rest"](SOME[0])(1, 10)]
    script = [*frames, *[frames[0] * 0 + 200] * 50, *frames]
    for memory, last in ((10, 1), (3, 2)):
        results = play(Pipeline(memory=memory), ((f, n / 10) for n, f in enumerate(script)))
        assert results[-1].attended == last


def test_record_previews_its_prompt_and_ends_with_its_window(woman, tmp_path):
    shown = []
    window = SimpleNamespace(show=shown.append, is_open=True)
    frames = ((woman["smiling"], index / 10) for index in itertools.count())
    recorder = Recorder(tmp_path, "ann", 0.45, 0.45, window)
    recorder.record(frames, ["happiness"])
    pictures = [
        draw_preview(woman["smiling"], *p)
        for p in (("1/1  HAPPINESS in 1", False), ("HAPPINESS", True))
    ]
    assert np.array_equal([shown[0], shown[-1]], pictures) and not np.array_equal(*pictures)
    window.is_open = False
    with pytest.raises(KeyboardInterrupt):
        recorder.record(frames, ["happiness"])
