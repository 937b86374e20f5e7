"""The `data.log` of a yarpdatadumper folder."""

import math
import re
from pathlib import Path

from emotion_module.core.files import read_text
from emotion_module.errors import UserError

LOG_FILE = "data.log"
_NUMBER = r"-?\d+(?:\.\d*)?(?:[eE][+-]?\d+)?"
# A count, one time or the sent and the received ones, a file or a video's frame, a pixel code.
_ROW = re.compile(
    rf"-?\d+\s+(?P<first>{_NUMBER})(?:\s+(?P<second>{_NUMBER}))?"
    r"(?:\s+\"?(?P<file>.+?\.[A-Za-z]\w{1,3})\"?|\s+frame_\d+)?(?:\s+\[\w*\.?\])?"
)


def read_dumper_log(folder: Path) -> list[tuple[float, str | None]]:
    """Each row's time from the first row's, and its file's name."""
    path = folder / LOG_FILE
    lines = [
        (n, line.strip())
        for n, line in enumerate(read_text(path, max_bytes=64 * 2**20).splitlines(), 1)
    ]
    lines = [(n, line) for n, line in lines if line]
    rows = []
    for number, line in lines:
        if match := _ROW.fullmatch(line):
            rows.append(match)
        elif number != lines[-1][0] or not rows:  # a killed dumper leaves half a last row
            raise UserError(f"{path}, line {number}: expected a count, a time and an image file")
    if not rows:
        raise UserError(f"{path} lists no frames")
    # The time of sending is the camera's own, but is 0 or -1 if the camera gave none.
    unstamped = all(row["second"] for row in rows) and any(float(row["first"]) <= 0 for row in rows)
    times = [float(row["second" if unstamped else "first"]) for row in rows]
    if not all(map(math.isfinite, times)):
        raise UserError(f"{path} holds a time that is not finite")
    return [(time - times[0], row["file"]) for time, row in zip(times, rows, strict=True)]
