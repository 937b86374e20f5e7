"""Every number that shapes the robot's behaviour."""

from dataclasses import dataclass
from typing import NamedTuple


class Signs(NamedTuple):
    """A number for each thing that a face can show, in log-odds."""

    happiness: float
    surprise: float
    negative: float


class Strictness(NamedTuple):
    """A sign counts once it has passed clip(rest + rise, floor, ceiling) for most of `window`."""

    window: float  # seconds; longer than the shapes that it must ignore
    rise: Signs  # above the person's rest; more than noise and a change of view give
    floor: Signs  # so that a tiny probability is never amplified into a label
    ceiling: Signs  # so that a plain expression is never taken for rest, however long it is held


SILENT = Strictness(0.25, Signs(1.6, 4, 2.5), Signs(-4.7, -0.5, -2.3), Signs(0.5, 0.5, 0.1))
# Speech makes the shapes of smiles, surprise and anger, each for about a syllable.
SPEAKING = Strictness(0.55, Signs(3.5, 3.5, 2), Signs(-0.2, -0.5, -3.3), Signs(0.5, 0.5, 0.1))


@dataclass(frozen=True)
class Policy:
    # The user's settings of the same names.
    baseline: bool = True
    confidence: float = 0.55
    linger: float = 1.2
    attention: str = "nearest"
    response: str = "live"
    delay: float = 3.0

    # How well the recogniser was taught to ignore speech, pose and light, from 0 to 1.
    steadiness: float = 1.0

    wariness: float = 1.3  # log-odds added to every threshold of a recogniser that was not at all
    silent: Strictness = SILENT
    speaking: Strictness = SPEAKING
    # Seconds for which a newcomer is treated as speaking: neither rest nor speech is known yet.
    newcomer: float = 1.0
    # Of evidence and of rest. Low, so that evidence must last and rest ignores expressions.
    percentile: float = 0.3
    rest_span: float = 30.0  # seconds; a wrong rest is gone after 70% of this
    per_degree: float = 0.12  # more rise, as the head turns from where its rest was seen
    per_speed: float = 0.6  # more rise for each face size a second, since motion blurs
    hiding: float = -2.0  # log-odds from which a smile hides a stern rest, or a frown a mild one
    let_go: float = 1.0  # log-odds by which a shown sign's threshold drops, against flicker
    calibration: float = 1.5  # seconds that `calibrate` takes as rest

    speech_confidence: float = 0.8  # for one frame; a growing smile often passes a half
    speech_span: float = 1.5  # seconds; bridges the pauses between words
    speech_share: float = 0.25  # of them, the mouth must move; the start of a smile is shorter

    clearly_nearer: float = 1.3  # times the face's size; faces differ by less, and so does leaning
    takeover: float = 0.7  # seconds for which a rival must be ahead; a passer-by is not
    turn: float = 6.0  # seconds for each visitor, enough to try a few faces
    shortest_turn: float = 2.0  # seconds, when another smiles or this one looks away

    blink: float = 0.33  # of AU45's intensity; a glance down gives less
    longest_blink: float = 0.6  # seconds; eyes that stay shut are AU43

    grace: float = 1.5  # seconds for which a label outlasts a passing hand
    hold: float = 0.5  # seconds; a briefer expression looks like a fault
    neutral_hold: float = 0.3  # seconds; the same, for the gap between two expressions
    emotion_smoothing: float = 0.3  # seconds, for the basic emotion behind a label
    emotion_margin: float = 1.5  # times more probable that a rival basic emotion must be
