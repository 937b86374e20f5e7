"""Joins Viola-Jones and the follower. A new face must convince both."""

import itertools
from collections.abc import Iterable, Iterator

from emotion_module.core.arrays import Image
from emotion_module.vision.detectors.viola_jones import BandSearch, ViolaJones, smallest_face
from emotion_module.vision.follower import Follower, Sighting, rough_pose_of_crop
from emotion_module.vision.pose import Pose

NEW_FACENESS = 0.97
KEEP_FACENESS = 0.5
# Below this share of the smallest size searched for, a face is too small to read.
KEEP_SIZE = 0.6
# Where to look, in face sizes, for a face that has jumped out of the follower's reach.
NEARBY = ((0.45, 0.0), (-0.45, 0.0), (0.0, 0.4), (0.0, -0.4))


def overlaps(one: Pose, other: Pose) -> bool:
    return one.distance(other) < 0.5


class Finder:
    def __init__(self, follower: Follower, min_face: float) -> None:
        self._min_face = min_face
        self._detector = ViolaJones()
        self.follower = follower
        self.restart((1, 1))

    def restart(self, shape: tuple[int, ...]) -> None:
        """Prepares for a stream of frames of this shape, none of which has been searched."""
        self._shape = shape
        self._search = self._new_search(shape)

    def set_min_face(self, min_face: float) -> None:
        self._min_face = min_face
        self.restart(self._shape)

    def look_everywhere_again(self) -> None:
        self._search.look_everywhere_again()

    def first_look(self, frame: Image) -> Iterator[Pose]:
        return self._confirmed(frame, self._search.first_look(frame), [])

    def in_still(self, image: Image) -> Iterator[Pose]:
        """A lone image gets at once every pass that a stream would get in time."""
        hits = self._new_search(image.shape).every_phase(image)
        found = self._confirmed(image, hits, [])
        first = next(found, None) or next(self._as_crop(image), None)
        return itertools.chain([first], found) if first else found

    def _as_crop(self, image: Image) -> Iterator[Pose]:
        """The face that fills the image, if one does. Viola-Jones needs a margin around a face."""
        pose, faceness, _ = self.follower.settle(image, rough_pose_of_crop(image))
        if faceness > NEW_FACENESS and self.is_plainly_a_face(image, pose):
            yield pose

    def search(self, frame: Image, passes: float, known: list[Pose]) -> Iterator[Pose]:
        return self._confirmed(frame, self._search.advance(frame, passes), known)

    def follow(self, frame: Image, expected: Pose) -> Sighting | None:
        """The face that was expected there, if it can be seen."""
        sighting = self.follower.settle(frame, expected)
        if sighting.faceness > KEEP_FACENESS and self._in_view(frame, sighting.pose):
            return sighting
        for right, down in NEARBY:
            sighting = self.follower.settle(frame, expected.moved(right, down))
            if sighting.faceness > NEW_FACENESS and self._in_view(frame, sighting.pose):
                return sighting
        return None

    def is_plainly_a_face(self, frame: Image, pose: Pose) -> bool:
        return self._detector.supports(frame, pose)

    def _new_search(self, shape: tuple[int, ...]) -> BandSearch:
        return self._detector.new_search(shape, smallest_face(shape, self._min_face))

    def _in_view(self, frame: Image, pose: Pose) -> bool:
        height, width = frame.shape[:2]
        smallest = KEEP_SIZE * smallest_face(frame.shape, self._min_face)
        fits = smallest < pose.size < 1.5 * min(height, width)
        return fits and 0 < pose.x < width and 0 < pose.y < height

    def _confirmed(self, frame: Image, hits: Iterable[Pose], known: list[Pose]) -> Iterator[Pose]:
        known = list(known)
        for hit in hits:
            if any(overlaps(hit, face) and hit.size < 2 * face.size for face in known):
                continue
            pose, faceness, _ = self.follower.settle(frame, hit)
            if (
                faceness > NEW_FACENESS
                and self._in_view(frame, pose)
                and not any(overlaps(pose, face) for face in known)
                and self.is_plainly_a_face(frame, pose)
            ):
                known.append(pose)
                yield pose
