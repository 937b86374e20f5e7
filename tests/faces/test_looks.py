"""Which frames a face is looked at in: each that shows something new, and in a crowd, in turn."""

import numpy as np
import pytest
from camera import SimulatedCamera
from footage import room
from support import BROAD_SMILERS, film

from emotion_module import Pipeline
from emotion_module.media.sources import open_source


def looks(results, identity=1):
    """The frames with a new reading."""
    features = [next(f.features for f in result.faces if f.id == identity) for result in results]
    return [n for n, each in enumerate(features) if not n or each is not features[n - 1]]


@pytest.mark.parametrize(("fps", "every"), [(10, 1), (15, 1), (25, 2), (30, 3), (90, 9)])
def test_a_still_face_is_read_ten_times_a_second_or_more(woman, fps, every):
    results = film(Pipeline(), lambda _: woman["smiling"], 1, fps)
    assert looks(results) == list(range(0, fps, every))


def test_with_no_reuse_every_frame_is_read(woman):
    assert looks(film(Pipeline(reuse=0), lambda _: woman["smiling"], 0.3)) == list(range(9))


def test_most_sudden_smiles_are_read_in_their_own_frame(london):
    pipeline, camera = Pipeline(), SimulatedCamera(320, 240)
    rises = []
    for index in BROAD_SMILERS[:8]:
        pictures = [camera.swaying(picture, 0) for picture in london[index]]
        pipeline.reset()
        results = film(pipeline, lambda t, p=pictures: camera.shoot([p[t > 0.12]]), 0.24)
        rises.append([results[n].faces[0].smile - results[3].faces[0].smile for n in (4, 6)])
    at_once, later = (np.array(rises) > 0.1).sum(axis=0)
    assert at_once >= 4 and later == 8


def test_a_crowd_takes_turns_and_keeps_its_ids_places_and_labels(data):
    frames = list(room(data, (640, 480), 10, True, 60))
    results = film(Pipeline(), lambda time: frames[round(30 * time)], 2)
    assert [sorted(face.id for face in r.faces) for r in results] == [list(range(1, 11))] * 60
    turns = {identity: looks(results, identity)[1:] for identity in range(1, 11)}
    assert np.bincount(np.concatenate(list(turns.values()))).max() == 3
    assert max(np.diff(own).max() for own in turns.values()) <= 15
    assert np.diff(turns[results[-1].attended]).max() <= 3
    for face in Pipeline().process_still(frames[-1]).faces:
        assert min(abs(np.subtract(face.box, f.box)).max() for f in results[-1].faces) < 15
    assert {face.label for result in results for face in result.faces} == {"neutral"}


@pytest.mark.parametrize("step", (1, 2, 3))
def test_a_sudden_expression_keeps_its_id_at_any_frame_rate(data, step):
    pipeline = Pipeline()
    for clip in (data / "crema").glob("*.mp4"):
        pipeline.reset()
        frames = list(open_source(clip).frames)[::step]
        assert {pipeline.process(*frame).attended for frame in frames} == {1}, clip.name
