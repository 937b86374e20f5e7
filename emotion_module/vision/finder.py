"""Finds faces: any detector may propose one, and the follower confirms it."""

import itertools
from collections.abc import Iterable, Iterator, Sequence

from emotion_module.core.arrays import Image
from emotion_module.vision.detectors.protocol import Detector
from emotion_module.vision.follower import Follower, Sighting, rough_pose_of_crop
from emotion_module.vision.pose import Pose

REFERENCE_WIDTH, REFERENCE_HEIGHT = 320, 240
TINIEST_FACE = 20  # pixels; neither detector knows a smaller one
# The follower's log-odds: to go on following, and to take up a face somewhere new.
KEEP_FACENESS, NEW_FACENESS = 0.0, 1.5
# With a detector's added: to confirm a face. Shirts bear prints, and a child there passes anyway.
CONFIRMED, ON_A_CHEST = 6.0, 12.0
# Below this share of the smallest size searched for, a face is too small to read.
KEEP_SIZE = 0.6
# Where to look, in face sizes, for a face that has jumped out of the follower's reach.
NEARBY = ((0.45, 0.0), (-0.45, 0.0), (0.0, 0.4), (0.0, -0.4))


def _is_on_chest(pose: Pose, wearer: Pose) -> bool:
    return abs(pose.x - wearer.x) < 1.5 * wearer.size and 0 < pose.y - wearer.y < 4 * wearer.size


class Finder:
    """`min_face` is in pixels at 320x240. The cheapest detector comes first."""

    def __init__(self, detectors: Sequence[Detector], follower: Follower, min_face: float) -> None:
        self._detectors, self._follower, self._min_face = detectors, follower, min_face
        self._shape: tuple[int, ...] | None = None

    def in_still(self, image: Image) -> Iterator[Sighting]:
        smallest = self._smallest(image.shape)
        hits = (detector.in_still(image, smallest) for detector in self._detectors)
        # A detector needs a margin around a face, which an image that is a face crop lacks.
        return self._first_to_find(image, itertools.chain(hits, [[rough_pose_of_crop(image)]]))

    def first_look(self, frame: Image) -> Iterator[Sighting]:
        """This may be a stream's only frame."""
        self._start(frame.shape[:2])
        return self._first_to_find(frame, (search.first_look(frame) for search in self._searches))

    def search(
        self, frame: Image, elapsed: float, eager: bool, known: list[Pose]
    ) -> Iterator[Sighting]:
        """Goes on with each detector's pass, for faces other than the `known` ones."""
        if frame.shape[:2] != self._shape:
            self._start(frame.shape[:2])
        hits = (
            hit
            for detector, search in zip(self._detectors, self._searches, strict=True)
            for hit in search.advance(frame, elapsed / detector.pass_seconds[not eager])
        )
        return self._confirmed(frame, hits, known)

    def look_everywhere_again(self) -> None:
        for search in self._searches if self._shape else ():
            search.look_everywhere_again()

    def follow(self, frame: Image, expected: Pose) -> Sighting | None:
        """The face that was expected there, if it can be seen."""
        sighting = self._follower.settle(frame, expected)
        if sighting.faceness > KEEP_FACENESS and self._in_view(frame, sighting.pose):
            return sighting
        for right, down in NEARBY:
            sighting = self._follower.settle(frame, expected.moved(right, down))
            if sighting.faceness > CONFIRMED and self._in_view(frame, sighting.pose):
                return sighting
        return None

    def confirms(self, frame: Image, sighting: Sighting, others: Iterable[Pose]) -> bool:
        """Whether the follower and any one detector are sure enough together."""
        needed = ON_A_CHEST if any(_is_on_chest(sighting.pose, o) for o in others) else CONFIRMED
        supports = (detector.support(frame, sighting.pose) for detector in self._detectors)
        return any(sighting.faceness + support > needed for support in supports)

    def _start(self, shape: tuple[int, ...]) -> None:
        self._searches = [d.new_search(shape, self._smallest(shape)) for d in self._detectors]
        self._shape = shape

    def _smallest(self, shape: tuple[int, ...]) -> float:
        scale = min(shape[1] / REFERENCE_WIDTH, shape[0] / REFERENCE_HEIGHT)
        return max(self._min_face * scale, TINIEST_FACE)

    def _in_view(self, frame: Image, pose: Pose) -> bool:
        height, width = frame.shape[:2]
        fits = KEEP_SIZE * self._smallest(frame.shape) < pose.size < 1.5 * min(height, width)
        return fits and 0 < pose.x < width and 0 < pose.y < height

    def _first_to_find(self, frame: Image, tries: Iterable[Iterable[Pose]]) -> Iterator[Sighting]:
        """A detector that finds nobody hands the frame on to the next, which is dearer."""
        for hits in tries:
            found = self._confirmed(frame, hits, [])
            if first := next(found, None):
                return itertools.chain([first], found)
        return iter(())

    def _confirmed(
        self, frame: Image, hits: Iterable[Pose], known: list[Pose]
    ) -> Iterator[Sighting]:
        known = list(known)
        for hit in hits:
            if any(hit.overlaps(face) and hit.size < 2 * face.size for face in known):
                continue
            sighting = self._follower.settle(frame, hit)
            if (
                sighting.faceness > NEW_FACENESS
                and self._in_view(frame, sighting.pose)
                and not any(map(sighting.pose.overlaps, known))
                and self.confirms(frame, sighting, known)
            ):
                known.append(sighting.pose)
                yield sighting
