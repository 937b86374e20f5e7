"""The raw codes that emotionInterface sends to the face board, such as `M0B`."""

import re
from dataclasses import dataclass, replace
from typing import Self

HEADS = ("classic", "rfe")
# Left brow, right brow, mouth and eyelids. On classic heads the first three are bit masks.
CLASSIC = {
    "neu": ("L02", "R02", "M08", "S38"),
    "hap": ("L02", "R02", "M0B", "S70"),
    "sad": ("L02", "R02", "M38", "S38"),
    "sur": ("L08", "R08", "M16", "S38"),
    "ang": ("L01", "R01", "M38", "S70"),
    "evi": ("L01", "R01", "M0B", "S70"),
    "shy": ("L04", "R04", "M38", "S70"),
    "cun": ("L04", "R01", "M38", "S38"),
}
# An RFE board is sent an expression's number instead, in this order.
RFE_ORDER = tuple(CLASSIC)
PARTS = {"L": "left_brow", "R": "right_brow", "M": "mouth", "S": "eyelids"}


@dataclass(frozen=True)
class LedState:
    """What is lit, as a classic head's masks."""

    left_brow: int = 0x02
    right_brow: int = 0x02
    mouth: int = 0x08
    eyelids: float = 1.0  # how far open

    def after(self, code: str, head: str = "classic") -> Self:
        """A code that the board would not know changes nothing."""
        if not re.fullmatch(r"[LRMS][0-9A-Fa-f]{2}", code):
            return self
        part, value = code[0], int(code[1:], 16)
        if part == "S":
            # On an RFE head, 0 is the lids' resting margin and not quite shut.
            opening = value / 0x70 if head == "classic" else 0.3 + 0.7 * value / 0x10
            return replace(self, eyelids=min(opening, 1.0))
        if head == "rfe":
            if value >= len(RFE_ORDER):
                return self
            value = int(CLASSIC[RFE_ORDER[value]]["LRM".index(part)][1:], 16)
        return replace(self, **{PARTS[part]: value})
