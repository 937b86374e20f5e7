"""Who is where, in each frame of a stream: follows the people it knows, and searches for more."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from emotion_module.core.arrays import Image
from emotion_module.core.timeline import Moment
from emotion_module.vision.appearance import FrameLook
from emotion_module.vision.finder import Finder
from emotion_module.vision.follower import Sighting
from emotion_module.vision.likeness import Likeness
from emotion_module.vision.pose import Pose
from emotion_module.vision.stillness import Outline, Stillness
from emotion_module.vision.track import Detection, Track
from emotion_module.vision.tracker import Tracker

MISSED_FOR = 3.0  # seconds for which the search hurries, after losing someone
# A face that the follower is not sure of must be supported by a detector now and then.
SURE_FACENESS, CHECK_EVERY, DISOWN_AFTER = 9.5, 1.0, 8.0
# Of those not attended: this many are looked at in each frame, and more if a round would be longer.
TURNS_A_FRAME, ROUND_SECONDS = 2, 0.15
SLACK = 0.008  # seconds; a camera's stamps jitter


class Limits(NamedTuple):
    max_faces: int  # as the settings of the same names
    memory: float
    reuse: float
    for_blinks: bool = False


class Watcher:
    """`finder` may be replaced between frames."""

    def __init__(self, finder: Finder, likeness: Likeness, ids: Iterator[int]) -> None:
        self.finder, self._likeness = finder, likeness
        self.tracker = Tracker(ids)
        self._shape: tuple[int, ...] | None = None
        self._time, self._has_lost_sight = 0.0, True
        self._most_lately = 0, 0.0  # faces in view at once, and until when fewer are hurried for

    def lose_sight(self) -> None:
        """The next frame may show another scene altogether."""
        self.tracker.lose_sight()
        self._has_lost_sight = True

    def update(
        self, frame: Image, moment: Moment, limits: Limits, attended: int | None = None
    ) -> None:
        max_faces, memory, reuse, for_blinks = limits
        now, tracker, shape = moment.now, self.tracker, frame.shape[:2]
        elapsed, self._time = now - self._time, now
        # The wait for this frame is no absence, so that even no memory keeps those in view.
        tracker.forget_unseen_since(now - memory - 2 * moment.period)
        is_fresh_view, self._has_lost_sight = self._has_lost_sight or shape != self._shape, False
        if self._shape and shape != self._shape:
            for track in tracker.tracks:
                track.rescale(shape[1] / self._shape[1], shape[0] / self._shape[0])
        self._shape = shape
        before = tracker.visible
        may_wait = reuse and not is_fresh_view and len(before) <= max_faces
        passed_over = _passed_over(frame, before, moment, reuse, attended) if may_wait else []
        # Nobody can have come back to where a face has not changed.
        followed = (
            track
            for track in tracker.followed(now)
            if not any(
                t is track or (not track.visible and t.pose.overlaps(track.pose))
                for t in passed_over
            )
        )
        found = {t: d for t in followed if (d := self._follow(frame, t, now))}
        tracker.update(found, now, max_faces, passed_over)
        known = [track.pose for track in tracker.visible]
        if len(known) < len(before) or len(known) >= max_faces:
            self.finder.look_everywhere_again()
        if len(known) < max_faces:
            for sighting in self._search(frame, now, elapsed, known, is_fresh_view):
                tracker.admit(self._detection(frame, sighting), now, max_faces)
        for track in (track for track in tracker.visible if track.last_looked == now):
            track.outline = Outline(frame, track.pose)
            if 2 * moment.period <= reuse + SLACK:
                track.stillness = Stillness(frame, track.pose, now, for_blinks)

    def _search(
        self, frame: Image, now: float, elapsed: float, known: list[Pose], is_fresh_view: bool
    ) -> Iterator[Sighting]:
        most, until = self._most_lately
        if len(known) >= most or now > until:
            self._most_lately = most, _ = len(known), now + MISSED_FOR
        if is_fresh_view:
            return self.finder.first_look(frame)
        return self.finder.search(frame, elapsed, len(known) < max(most, 1), known)

    def _follow(self, frame: Image, track: Track, now: float) -> Detection | None:
        sighting = self.finder.follow(frame, track.expected(now))
        if sighting is None:
            return None
        if sighting.faceness > SURE_FACENESS:
            track.last_vouched = track.last_checked = now
        elif now - track.last_checked > CHECK_EVERY:
            track.last_checked = now
            others = (other.pose for other in self.tracker.visible if other is not track)
            if self.finder.confirms(frame, sighting, others):
                track.last_vouched = now
        if now - track.last_vouched >= DISOWN_AFTER:
            return None
        detection = self._detection(frame, sighting)
        if track.visible and track.outline and not track.appearance.continues(detection.look):
            return detection._replace(has_stayed=track.outline.holds(frame))
        return detection

    def _detection(self, frame: Image, sighting: Sighting) -> Detection:
        return Detection(sighting, FrameLook(frame, sighting.pose, self._likeness), frame.shape)


def _passed_over(
    frame: Image, visible: list[Track], moment: Moment, reuse: float, attended: int | None
) -> list[Track]:
    """Those who must wait for their turn, in a crowd, and those who have not changed."""
    now, period = moment
    sure = [track for track in visible if track.doubted_since is None]
    others = [track for track in sure if track.id != attended and not track.is_kept]
    turns = max(TURNS_A_FRAME, math.ceil(len(others) * period / ROUND_SECONDS - 0.1))
    passed_over = sorted(others, key=lambda track: track.last_turn)[turns:]
    for track in sure:
        if track not in passed_over:
            # Someone who is asked about less often may go that much longer without a look.
            gap, track.last_turn = now - track.last_turn, now
            may_wait = now - track.last_looked + gap <= (reuse + SLACK) * (
                1 if gap < 1.5 * period else gap / period
            )
            if may_wait and track.stillness and track.stillness.holds(frame, now):
                passed_over.append(track)
    return passed_over
