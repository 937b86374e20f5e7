"""What the figures share: colours that colour-blind readers can tell apart, and plain text."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager

import matplotlib

PAGE_WIDTH = 7.0  # inches; both columns of a paper
INK = "#222222"
COLOURS = {
    **dict.fromkeys(("neutral", "neu"), "#e2e2e2"),
    **dict.fromkeys(("positive", "happiness", "hap"), "#009e73"),
    **dict.fromkeys(("negative", "anger", "ang"), "#d55e00"),
    **dict.fromkeys(("surprise", "sur"), "#e6b800"),
    **dict.fromkeys(("sadness", "sad"), "#0072b2"),
    **dict.fromkeys(("fear", "shy"), "#cc79a7"),
    **dict.fromkeys(("disgust", "evi"), "#7a5c1e"),
    **dict.fromkeys(("contempt", "cun"), "#56b4e9"),
    "speech": "#666666",
}
STYLE = {
    "font.size": 8,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.titlesize": 9,
    "text.parse_math": False,  # users' text stays text
    "pdf.fonttype": 42,  # publishers refuse Type 3
    "svg.fonttype": "none",
    "font.sans-serif": ["DejaVu Sans", "Verdana", "Arial"],
}


@contextmanager
def styled() -> Iterator[None]:
    """For both drawing and saving."""
    with matplotlib.rc_context(STYLE), warnings.catch_warnings():  # type: ignore[arg-type]
        warnings.filterwarnings("ignore", "Glyph .* missing")
        yield


def shortened(text: str, most: int) -> str:
    printable = "".join(letter if letter.isprintable() else " " for letter in text[: most + 1])
    return printable if len(printable) <= most else printable[: most - 1] + "…"
