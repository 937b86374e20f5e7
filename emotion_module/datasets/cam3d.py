"""The Cam3D corpus, in a user's own copy. A clip's path names its state and its person."""

import re
from pathlib import Path

from emotion_module.datasets.sample import Sample
from emotion_module.errors import UserError

# The CCCNN paper's grouping.
STATES = {
    "neutral": "neutral",
    **dict.fromkeys(
        ("agreeing", "excited", "happy", "interested", "surprised", "thinking"), "positive"
    ),
    **dict.fromkeys(("bored", "disagreeing", "disgusted", "sad", "unsure"), "negative"),
}
VIDEO_SUFFIXES = {".avi", ".mkv", ".mov", ".mp4", ".mpg", ".wmv"}
_PERSON = re.compile(r"(?<![a-z])(?:subject|participant|person|s|p)[ _-]?([0-9]+)")


def read_cam3d(folder: Path) -> list[Sample]:
    """Empty unless most of the folder's videos name a state."""
    samples, videos = [], 0
    for path in sorted(folder.rglob("[!.]*")):
        name = path.relative_to(folder).as_posix()
        words = set(re.findall("[a-z]+", name.lower()))
        if path.suffix.lower() not in VIDEO_SUFFIXES or "depth" in words:
            continue
        videos += 1
        labels = {STATES[word] for word in words & STATES.keys()}
        if len(labels) > 1:
            raise UserError(f"{path} names more than one state")
        if labels:
            person = _PERSON.search(name.lower())
            samples.append(Sample(name, path, labels.pop(), person and str(int(person[1]))))
    return samples if 2 * len(samples) > videos else []
