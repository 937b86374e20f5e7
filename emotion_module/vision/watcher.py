"""Who is where, in each frame of a stream: follows the people it knows, and searches for more."""

from collections.abc import Iterator

from emotion_module.core.arrays import Image
from emotion_module.core.timeline import Moment
from emotion_module.vision.appearance import FrameLook
from emotion_module.vision.finder import Finder
from emotion_module.vision.follower import Sighting
from emotion_module.vision.likeness import Likeness
from emotion_module.vision.track import Detection, Track
from emotion_module.vision.tracker import Tracker

MISSED_FOR = 3.0  # seconds for which the search hurries, after losing someone
# A face that the follower is not sure of must be supported by a detector now and then.
SURE_FACENESS, CHECK_EVERY, DISOWN_AFTER = 9.5, 1.0, 8.0


class Watcher:
    """`finder` may be replaced between frames."""

    def __init__(self, finder: Finder, likeness: Likeness, ids: Iterator[int]) -> None:
        self.finder, self._likeness = finder, likeness
        self.tracker = Tracker(ids)
        self._shape: tuple[int, ...] | None = None
        self._time, self._has_lost_sight = 0.0, True

    def lose_sight(self) -> None:
        """The next frame may show another scene altogether."""
        self.tracker.lose_sight()
        self._has_lost_sight = True

    def update(self, frame: Image, moment: Moment, max_faces: int, memory: float) -> None:
        now, tracker, shape = moment.now, self.tracker, frame.shape[:2]
        elapsed, self._time = now - self._time, now
        # The wait for this frame is no absence, so that even no memory keeps those in view.
        tracker.forget_unseen_since(now - memory - 2 * moment.period)
        is_fresh_view, self._has_lost_sight = self._has_lost_sight or shape != self._shape, False
        if self._shape and shape != self._shape:
            for track in tracker.tracks:
                track.rescale(shape[1] / self._shape[1], shape[0] / self._shape[0])
        self._shape = shape
        before = len(tracker.visible)
        found = {t: d for t in tracker.followed(now) if (d := self._follow(frame, t, now))}
        tracker.update(found, now, max_faces)
        known = [track.pose for track in tracker.visible]
        if len(known) < before or len(known) >= max_faces:
            self.finder.look_everywhere_again()
        if len(known) >= max_faces:
            return
        if is_fresh_view:
            new = self.finder.first_look(frame)
        else:
            is_missed = any(0 < now - track.last_seen < MISSED_FOR for track in tracker.tracks)
            new = self.finder.search(frame, elapsed, is_missed or not known, known)
        for sighting in new:
            tracker.admit(self._detection(frame, sighting), now, max_faces)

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
        return self._detection(frame, sighting) if now - track.last_vouched < DISOWN_AFTER else None

    def _detection(self, frame: Image, sighting: Sighting) -> Detection:
        return Detection(sighting, FrameLook(frame, sighting.pose, self._likeness), frame.shape)
