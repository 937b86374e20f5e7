"""Ids and views, on invented detections."""

import itertools
import math
from typing import NamedTuple

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from emotion_module.config.resolver import shipped_model
from emotion_module.core.timeline import Moment
from emotion_module.vision.follower import Sighting
from emotion_module.vision.likeness import Likeness
from emotion_module.vision.pose import Pose
from emotion_module.vision.track import Detection
from emotion_module.vision.tracker import Tracker
from emotion_module.vision.view import View
from emotion_module.vision.watcher import DISOWN_AFTER, Limits, Watcher

SHAPE = (240, 320)
ANN, BOB, ANN_IN_PROFILE, CLOTH = range(4)


class Look(NamedTuple):
    pattern: np.ndarray
    vector: np.ndarray


def seen(who, x=160, pattern=None, **sighting):
    look = Look(np.eye(8)[who if pattern is None else pattern], np.eye(8)[who])
    return Detection(Sighting(Pose(x, 120, 60), 9, **sighting), look, SHAPE)


class Room:
    def __init__(self, memory=10):
        self.tracker, self.now, self._memory = Tracker(itertools.count(1)), 0.0, memory

    def ids(self, seconds, *detections):
        """Of these detections, in their order, after so long."""
        tracker = self.tracker
        for _ in range(round(10 * seconds)):
            self.now += 0.1
            tracker.forget_unseen_since(self.now - self._memory)
            pairs = itertools.product(tracker.followed(self.now), detections)
            tracker.update({t: d for t, d in pairs if t.pose.distance(d.pose) < 0.8}, self.now, 4)
            for detection in detections:
                tracker.admit(detection, self.now, 4)
        return [t.id for d in detections for t in tracker.visible if t.pose.overlaps(d.pose)]


@pytest.mark.parametrize(
    "change",
    [
        seen(ANN, pattern=7),  # glasses
        seen(CLOTH, mouth_hidden=5),
        seen(CLOTH, covered=5),
        seen(ANN_IN_PROFILE, yaw=1.3),
        seen(ANN_IN_PROFILE, pitch=0.4),
    ],
)
@pytest.mark.parametrize("gap", (0, 1))
def test_an_id_lasts_through_a_change_of_looks(change, gap):
    room = Room()
    assert (
        room.ids(1, seen(ANN)) + room.ids(gap) + room.ids(5, change) + room.ids(1, seen(ANN))
        == [1] * 3
    )


@pytest.mark.parametrize("between", ([], [seen(CLOTH, covered=5, pattern=BOB)]))
def test_someone_who_takes_anothers_place_gets_a_new_id(between):
    room = Room()
    room.ids(1, seen(ANN))
    room.ids(len(between), *between)
    assert room.ids(1, seen(BOB)) == [2] and [t.id for t in room.tracker.replaced(room.now)] == [1]
    assert room.ids(1, seen(ANN, 60), seen(BOB)) == [1, 2]


def test_someone_who_arrives_masked_keeps_their_id_without_the_mask():
    room = Room()
    assert room.ids(2, seen(CLOTH, mouth_hidden=5)) + room.ids(2, seen(ANN)) == [1, 1]
    assert room.ids(1, seen(BOB)) == [2]


@given(st.floats(2, 12), st.floats(2, 12))
def test_memory_sets_how_long_a_person_is_known(memory, away):
    room = Room(memory)
    room.ids(0.2, seen(ANN))
    room.ids(away)
    if abs(away - memory) > 0.3:
        assert room.ids(0.2, seen(ANN, 60)) == [1 if away < memory else 2]


def test_an_id_that_a_passer_by_carried_off_goes_back():
    room = Room()
    room.ids(1, seen(ANN))
    for x in (165, 190, 215, 240):
        assert room.ids(0.1, seen(BOB, x, yaw=0.4)) == [1]
    assert room.ids(0.1, seen(ANN), seen(BOB, 260, yaw=0.4)) == [1, 2]


def test_the_face_in_front_keeps_its_own_id_when_two_meet():
    room = Room()
    room.ids(1, seen(ANN, 110), seen(BOB, 200))
    room.ids(0.3, seen(ANN, 130), seen(BOB, 180))
    assert room.ids(0.5, seen(BOB, 155, yaw=0.6)) == [2]


@pytest.mark.parametrize(
    ("sighting", "facing", "readable"),
    [
        ({}, True, True),
        ({"yaw": math.radians(35)}, False, True),
        ({"pitch": math.radians(-30)}, False, True),
        ({"yaw": math.radians(-70)}, False, False),
        ({"mouth_hidden": 2}, True, False),
        ({"pose": Pose(160, 222, 60)}, True, False),
        ({"pose": Pose(160, 15, 60)}, True, True),
    ],
)
def test_facing_and_readable(sighting, facing, readable):
    view = View(seen(ANN).sighting._replace(**sighting), SHAPE)
    assert (view.facing, view.readable) == (facing, readable)


class FooledOnce:
    """A finder whose follower stays half sure of something that no detector supports."""

    SIGHTING = Sighting(Pose(50, 50, 40), 1.5)

    def __getattr__(self, name):
        return lambda *arguments: []

    def first_look(self, frame):
        return [self.SIGHTING]

    def follow(self, frame, expected):
        return self.SIGHTING


def test_a_false_face_is_not_followed_for_ever():
    watcher = Watcher(FooledOnce(), Likeness(shipped_model("likeness")), itertools.count(1))
    frame, followed = np.random.default_rng(0).integers(0, 255, (100, 100), np.uint8), []
    for step in range(1, 150):
        watcher.update(frame, Moment(step / 10, 0.1), Limits(max_faces=4, memory=3, reuse=0))
        followed.append(bool(watcher.tracker.visible))
    assert followed[0] and not any(followed[round(10 * DISOWN_AFTER) + 1 :])
    assert not watcher.tracker.tracks


@pytest.mark.parametrize(("who", "identity"), [(ANN, 1), (BOB, 2)])
def test_someone_kept_gets_their_id_back_once_they_can_be_told(who, identity):
    room = Room(memory=2)
    room.tracker.keep(room.ids(1, seen(ANN)))
    assert room.ids(60) + room.ids(1, seen(ANN_IN_PROFILE, yaw=1.3)) == [2]
    assert room.ids(1, seen(who)) == [identity]
