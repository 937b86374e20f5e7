"""Keeps each person's id from frame to frame, through hands, crossings and brief absences."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from emotion_module.core.arrays import Image
from emotion_module.vision.appearance import SAME_PERSON, Look
from emotion_module.vision.finder import Finder, overlaps
from emotion_module.vision.follower import Sighting
from emotion_module.vision.likeness import Likeness
from emotion_module.vision.pose import Pose
from emotion_module.vision.track import Track

# Seconds for one pass of the search: with nobody in view, and beside a followed face.
EAGER_PASS, RELAXED_PASS = 0.18, 1.5
MEMORY = 3.0  # an unseen person keeps their id this long
STRANGER_AFTER = 0.3  # a clear face that looks different for this long is someone else
ADOPT_AFTER = 1.5  # a face that stays covered or turned is taken as it is
CHECK_EVERY, DISOWN_AFTER = 1.0, 8.0  # for a face that the follower is not sure of
SURE_FACENESS = 0.995


class _Claim(NamedTuple):
    likeness: float
    track: Track
    sighting: Sighting
    look: Look


class Tracker:
    def __init__(self, finder: Finder, likeness: Likeness, ids: Iterator[int]) -> None:
        self._finder, self._likeness = finder, likeness
        self.tracks: list[Track] = []  # the unseen too, while they are remembered
        self._ids = ids
        self._max_faces = 0
        self._shape: tuple[int, ...] | None = None
        self._time = 0.0

    def update(self, frame: Image, time: float, max_faces: int) -> None:
        """`time` must increase from call to call."""
        elapsed, self._time, self._max_faces = time - self._time, time, max_faces
        self.tracks = [track for track in self.tracks if time - track.last_seen <= MEMORY]
        fresh_view = frame.shape[:2] != self._shape
        if fresh_view:
            self._change_shape(frame.shape[:2])
        self._admit(frame, self._follow(frame))
        seen = self._seen_poses()
        if len(seen) >= self._max_faces:
            self._finder.look_everywhere_again()
        elif fresh_view:
            # This may be the only frame, so a miss is worth a second look at other scales.
            for _ in range(2):
                if not self._seen_poses():
                    self._admit(frame, self._finder.first_look(frame))
        else:
            relaxed = seen and len(seen) == len(self.tracks)
            passes = elapsed / (RELAXED_PASS if relaxed else EAGER_PASS)
            self._admit(frame, self._finder.search(frame, passes, seen))

    def _change_shape(self, shape: tuple[int, ...]) -> None:
        if self._shape:
            for track in self.tracks:
                track.rescale(shape[1] / self._shape[1], shape[0] / self._shape[0])
        self._shape = shape
        self._finder.restart(shape)

    def _seen_poses(self) -> list[Pose]:
        return [track.pose for track in self.tracks if track.visible]

    def _follow(self, frame: Image) -> list[Pose]:
        """Moves every track, and returns the faces that turned out to be someone else's."""
        claims, strangers = [], []
        for track in self.tracks:
            if sighting := self._finder.follow(frame, track.expected(self._time)):
                look = Look(frame, sighting.pose, self._likeness)
                claims.append(_Claim(track.appearance.likeness(look), track, sighting, look))
        taken: list[Pose] = []
        # Where two tracks land on one face, it goes to the person whom it looks more like.
        for claim in sorted(claims, key=lambda c: -c.likeness - 0.1 * c.track.visible):
            pose = claim.sighting.pose
            if len(taken) >= self._max_faces or any(overlaps(pose, other) for other in taken):
                continue
            if claim.likeness < SAME_PERSON and not claim.track.visible:
                continue
            if self._is_stranger(frame, claim):
                strangers.append(pose)
            elif self._is_vouched_for(frame, claim):
                self._accept(claim)
                taken.append(pose)
        for track in self.tracks:
            if track.visible and track.last_seen < self._time:
                track.visible = False
                self._finder.look_everywhere_again()
        return strangers

    def _is_stranger(self, frame: Image, claim: _Claim) -> bool:
        return (
            claim.likeness < SAME_PERSON
            and not claim.sighting.covered
            and self._time - claim.track.last_clear > STRANGER_AFTER
            and self._finder.is_plainly_a_face(frame, claim.sighting.pose)
        )

    def _is_vouched_for(self, frame: Image, claim: _Claim) -> bool:
        track = claim.track
        if claim.sighting.faceness > SURE_FACENESS:
            track.last_vouched = track.last_checked = self._time
        elif self._time - track.last_checked > CHECK_EVERY:
            track.last_checked = self._time
            if self._finder.is_plainly_a_face(frame, claim.sighting.pose):
                track.last_vouched = self._time
        return self._time - track.last_vouched < DISOWN_AFTER

    def _accept(self, claim: _Claim) -> None:
        track, elapsed = claim.track, self._time - claim.track.last_seen
        track.move(claim.sighting.pose, self._time)
        if claim.likeness >= SAME_PERSON and not claim.sighting.covered:
            track.last_clear = self._time
        if not 0 < track.obscured_for < ADOPT_AFTER:
            track.appearance.learn(claim.look, elapsed)

    def _admit(self, frame: Image, poses: Iterable[Pose]) -> None:
        for pose in poses:
            seen = self._seen_poses()
            if len(seen) >= self._max_faces:
                return
            if any(overlaps(pose, other) for other in seen):
                continue
            look = Look(frame, pose, self._likeness)
            unseen = [track for track in self.tracks if not track.visible]
            best = max(unseen, key=lambda track: track.appearance.likeness(look), default=None)
            if best and best.appearance.likeness(look) >= SAME_PERSON:
                best.move(pose, self._time)
                best.last_clear = best.last_vouched = self._time
            else:
                # Whoever stood here has been replaced, and the robot need not wait for them.
                self.tracks = [t for t in self.tracks if t.visible or not overlaps(t.pose, pose)]
                self.tracks.append(Track(next(self._ids), pose, look, self._time))
