"""A SOURCE: a video, an image, a folder of frames, a yarpdatadumper folder or a webcam's index."""

import logging
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from emotion_module.config.stored_session import ABOUT_FILE
from emotion_module.core.arrays import Image
from emotion_module.errors import UserError
from emotion_module.media.dumper import LOG_FILE, read_dumper_log
from emotion_module.media.images import IMAGE_SUFFIXES, is_image, read_image
from emotion_module.media.result_files import RESULT_SUFFIXES, holds_results
from emotion_module.media.video import USUAL_FPS, VideoFile, webcam_frames

NOT_PICTURES = {"", ".txt", ".md", ".log", ".db", ".ini", ".pdf", ".svg", *RESULT_SUFFIXES}

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Source:
    frames: Iterator[tuple[Image, float]]  # RGB, and seconds from the start
    count: int | None = None
    fps: float = USUAL_FPS
    is_still: bool = False
    is_live: bool = False
    files: Sequence[Path] = ()  # of each frame, in a folder of images


def open_source(name: str | Path, fps: float = USUAL_FPS) -> Source:
    """`fps` is the rate of a folder of frames that has no times of its own."""
    path = Path(name)
    if not path.exists():
        if re.fullmatch(r"[0-9]{1,3}", str(name)):
            return Source(webcam_frames(int(str(name))), is_live=True)
        raise UserError(f"{name} does not exist")
    if holds_results(path):
        raise _results_given(path)
    if path.is_dir():
        return _open_folder(path, fps)
    if is_image(path):
        return Source(iter([(read_image(path), 0.0)]), 1, is_still=True)
    video = VideoFile(path)
    return Source(video.frames(), video.count, video.fps)


def open_images(paths: Sequence[Path], fps: float = USUAL_FPS) -> Source:
    frames = ((read_image(path), index / fps) for index, path in enumerate(paths))
    return Source(frames, len(paths), fps, is_still=len(paths) == 1, files=paths)


def images_in(folder: Path) -> list[Path]:
    """In the order that a person would count them: 1, 2, 10."""

    def counted(path: Path) -> list[str | int]:
        parts = re.split(r"([0-9]+)", path.stem.lower())
        return [int(part) if index % 2 else part for index, part in enumerate(parts)]

    visible = (path for path in sorted(folder.iterdir()) if not path.name.startswith("."))
    return sorted((path for path in visible if path.suffix.lower() in IMAGE_SUFFIXES), key=counted)


def _open_folder(folder: Path, fps: float) -> Source:
    if (folder / LOG_FILE).is_file():
        return _open_dump(folder)
    if images := images_in(folder):
        kinds = {path.suffix.lower() for path in folder.iterdir() if path.name[0] != "."}
        if skipped := kinds - IMAGE_SUFFIXES - NOT_PICTURES:
            log.warning("%s: skipping its %s files", folder, " and ".join(sorted(skipped)))
        return open_images(images, fps)
    dumps = [path.parent for path in sorted(folder.glob(f"*/{LOG_FILE}"))]
    cameras = [dump for dump in dumps if images_in(dump) or any(dump.glob("video.*"))]
    if len(cameras) == 1:
        return _open_dump(cameras[0])
    if cameras:
        raise UserError(
            f"{folder} holds several recordings; name one: {', '.join(map(str, cameras))}"
        )
    if (folder / ABOUT_FILE).exists() or any(folder.glob(f"*/{ABOUT_FILE}")):
        raise _results_given(folder)
    raise UserError(f"{folder} holds no images; for the videos in it, name each one")


def _results_given(path: Path) -> UserError:
    return UserError(f"{path} holds results, and no pictures; give it to 'emotion-module report'")


def _at_times(video: VideoFile, times: list[float], path: Path) -> Iterator[tuple[Image, float]]:
    count = 0
    for count, (frame, _) in enumerate(video.frames(), 1):
        if count <= len(times):
            yield frame, times[count - 1]
    if count != len(times):
        raise UserError(
            f"{path} has {count} frames and its {LOG_FILE} lists {len(times)}; only the first "
            f"{min(count, len(times))} are read. To read the video by its own times, name it"
        )


def _open_dump(folder: Path) -> Source:
    rows = read_dumper_log(folder)
    fps = (len(rows) - 1) / rows[-1][0] if rows[-1][0] > 0 else USUAL_FPS
    present = [(folder / name, time) for time, name in rows if name and (folder / name).is_file()]
    if not present and (video := next(folder.glob("video.*"), None)):
        return Source(_at_times(VideoFile(video), [t for t, _ in rows], video), len(rows), fps)
    if not present:
        raise UserError(f"{folder} has none of the frames that its {LOG_FILE} lists")
    if missing := len(rows) - len(present):
        log.warning(
            "%s: skipping %d of %d listed frames, which are missing", folder, missing, len(rows)
        )
    return Source(((read_image(path), time) for path, time in present), len(present), fps)
