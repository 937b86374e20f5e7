"""What the finder needs of a detector."""

from collections.abc import Iterable
from typing import Protocol

from emotion_module.core.arrays import Image
from emotion_module.vision.pose import Pose


class Search(Protocol):
    """Looks for faces in a stream of frames of one size, a little at a time."""

    def first_look(self, frame: Image) -> Iterable[Pose]:
        """The whole frame, at once."""

    def advance(self, frame: Image, passes: float) -> Iterable[Pose]:
        """Does this much of a pass over the frame, or saves it up."""

    def look_everywhere_again(self) -> None:
        """Forgets which parts of the frame have not changed."""


class Detector(Protocol):
    """Proposes rough poses, of which some are no face. `smallest` is a face's size in pixels."""

    # Seconds for one pass of its search: with someone missing or nobody in view, and otherwise.
    pass_seconds: tuple[float, float]

    def in_still(self, image: Image, smallest: float) -> Iterable[Pose]: ...

    def new_search(self, shape: tuple[int, ...], smallest: float) -> Search: ...

    def support(self, image: Image, pose: Pose) -> float:
        """Its log-odds for a face at this pose, once that is centred and upright."""
