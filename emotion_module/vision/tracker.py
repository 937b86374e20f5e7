"""Keeps each person's id through turns, hands, masks, crossings and absences. It sees no image."""

from collections.abc import Collection, Iterator, Mapping

from emotion_module.vision.appearance import SAME_PERSON
from emotion_module.vision.track import Detection, Track

CLEARLY_MORE_ALIKE = 0.1
BESIDE = 1.8  # face sizes, within which one head may hide part of another
# Seconds.
FOLLOW_FOR = 0.6  # an unseen person is still looked for where they were
STRANGER_AFTER = 0.3  # a plain face that looks different for this long is someone else
REPLACED_AFTER = 0.5  # a passer-by hides someone for less
SAME_PLACE_FOR = 1.5  # a face that cannot be told is taken for whoever was just there


class Tracker:
    def __init__(self, ids: Iterator[int]) -> None:
        self._ids = ids
        self.tracks: list[Track] = []  # the unseen too, while they are remembered

    @property
    def visible(self) -> list[Track]:
        return [track for track in self.tracks if track.visible]

    def keep(self, ids: Collection[int | None]) -> None:
        for track in self.tracks:
            track.is_kept = track.id in ids

    def forget_unseen(self) -> None:
        self.tracks = self.visible

    def forget_unseen_since(self, time: float) -> None:
        self.tracks = [t for t in self.tracks if t.last_seen >= time or t.is_kept]

    def lose_sight(self) -> None:
        for track in self.tracks:
            track.visible = False

    def followed(self, now: float) -> list[Track]:
        return [t for t in self.tracks if t.visible or now - t.last_seen < FOLLOW_FOR]

    def replaced(self, now: float) -> list[Track]:
        """The unseen in whose place someone else has stayed."""
        gone = (track for track in self.tracks if now - track.last_seen > REPLACED_AFTER)
        return [track for track in gone if any(track.pose.overlaps(t.pose) for t in self.visible)]

    def update(
        self,
        found: Mapping[Track, Detection],
        now: float,
        most: int,
        unmoved: Collection[Track] = (),
    ) -> None:
        """`found` has what lies where each followed person was expected, but for the `unmoved`."""
        taken = [track.detection for track in unmoved]
        for track in unmoved:
            track.last_seen = now
        strangers = []
        for track, detection in self._by_right(found) if len(found) > 1 else found.items():
            if len(taken) >= most or any(detection.pose.overlaps(d.pose) for d in taken):
                continue
            if not track.can_tell(detection):
                track.move(detection, now, track.doubted_since)
            elif track.is_own(detection):
                track.move(detection, now, None)
            elif track.visible and now - (track.doubted_since or now) < STRANGER_AFTER:
                track.move(detection, now, track.doubted_since or now)
            else:
                strangers.append(detection)
                continue
            taken.append(detection)
        for track in self.tracks:
            track.visible = track.last_seen == now
        for detection in strangers:
            self.admit(detection, now, most)
        for track in self.visible:
            if track.may_be and track.last_looked == now:
                self._look_again(track, now)

    def _look_again(self, newcomer: Track, now: float) -> None:
        """Someone kept, who came back turned away or covered, gets their id once they show it."""
        away = [track for track in newcomer.may_be if not track.visible and track.is_kept]
        newcomer.may_be = [track for track in away if not track.can_tell(newcomer.detection)]
        for track in away:
            if track not in newcomer.may_be and track.resemblance(newcomer.detection) >= 0:
                track.move(newcomer.detection, now, None)
                self.tracks.remove(newcomer)
                return

    def admit(self, detection: Detection, now: float, most: int) -> None:
        """A face that no followed person accounts for: someone who returns, or someone new."""
        visible = self.visible
        if len(visible) >= most or any(detection.pose.overlaps(t.pose) for t in visible):
            return
        unseen = [track for track in self.tracks if not track.visible]
        just_lost = [track for track in unseen if now - track.last_seen < SAME_PLACE_FOR]
        if owner := self._most_alike(unseen, detection) or self._just_there(just_lost, detection):
            owner.move(detection, now, None)
            return
        if just_lost and any(detection.pose.distance(track.pose) < BESIDE for track in visible):
            return  # it may be the one who was just hidden, and still partly is
        if led_off := next((t for t in visible if self._was_led_off(t, detection)), None):
            led_off.visible, passer_by = False, led_off.detection
            led_off.move(detection, now, None)
            detection = passer_by
        self.tracks.append(Track(next(self._ids), detection, now))
        self.tracks[-1].may_be = [t for t in unseen if t.is_kept]

    @staticmethod
    def _most_alike(tracks: list[Track], detection: Detection) -> Track | None:
        best = max(tracks, key=lambda track: track.resemblance(detection), default=None)
        return best if best and best.resemblance(detection) >= 0 else None

    @staticmethod
    def _just_there(tracks: list[Track], detection: Detection) -> Track | None:
        """For a face that cannot be told by its looks."""
        there = (track for track in tracks if detection.pose.overlaps(track.pose))
        return next((track for track in there if not track.can_tell(detection)), None)

    @staticmethod
    def _was_led_off(track: Track, detection: Detection) -> bool:
        """Whether this is the track's own person, and the face that it follows a passer-by's."""
        likeness = track.appearance.first.likeness  # a later view may be of the passer-by
        needed = likeness(detection.look) - CLEARLY_MORE_ALIKE
        return needed > SAME_PERSON and needed > likeness(track.detection.look)

    @staticmethod
    def _by_right(found: Mapping[Track, Detection]) -> list[tuple[Track, Detection]]:
        """Where two people land on one face, the one whom it looks more like comes first.

        Otherwise the nearest does, so that it is the farthest who go when there are too many.
        """

        def right(claim: tuple[Track, Detection]) -> tuple[float, float]:
            track, mine = claim
            claims = sum(other.pose.overlaps(mine.pose) for other in found.values())
            return track.appearance.likeness(mine.look) if claims > 1 else 1.0, mine.pose.size

        return sorted(found.items(), key=right, reverse=True)
