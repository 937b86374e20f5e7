"""What every dataset reader returns."""

from dataclasses import dataclass
from pathlib import Path

from emotion_module.core.arrays import Array, Image
from emotion_module.media.sources import Source, open_images, open_source


@dataclass(frozen=True, eq=False)
class Sample:
    """One labelled image or clip."""

    name: str
    # A file or a folder; the image files of a clip, in order; or the pixels of a face crop.
    content: Path | tuple[Path, ...] | Image
    label: str  # a basic emotion or a valence
    subject: str | None = None
    votes: Array | None = None  # each emotion's share of the votes, where several people voted
    majority: str | None = None  # FER+'s label by its authors' protocol, if that gives one

    @property
    def is_crop(self) -> bool:
        return not isinstance(self.content, Path | tuple)

    @property
    def files(self) -> tuple[Path, ...]:
        if isinstance(self.content, Path):
            return (self.content,)
        return self.content if isinstance(self.content, tuple) else ()

    def open(self) -> Source:
        if isinstance(self.content, Path):
            return open_source(self.content.absolute())
        if isinstance(self.content, tuple):
            return open_images(self.content)
        return Source(iter([(self.content, 0.0)]), 1, is_still=True)
