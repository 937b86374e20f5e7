"""The figures of one recording: its episodes, and its row of the summary."""

import statistics
from bisect import bisect, bisect_left
from collections.abc import Sequence
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np

from emotion_module.core.arrays import Array
from emotion_module.display.trace import TOUCHING, Trace
from emotion_module.labels import VALENCE_OF
from emotion_module.study.recordings import Recording

KIND_OF = {**VALENCE_OF, "positive": "smile", "happiness": "smile", "surprise": "surprise"}
SMILING_FACE = "hap"
# Seconds.
BRIDGE = 1.0  # an episode goes on if the face is lost for less
LONGEST_ONSET = 1.0  # by which a smile may have been plain before its label
ANSWER_WITHIN = 5.0  # for `analyze`'s results, which do not say how late the robot was meant to be
UNDER_WAY = 0.1  # a smile that starts sooner began before the recording
ROUNDING = 0.005

Row = dict[str, Any]


class Measure(NamedTuple):
    title: str
    unit: str
    meaning: str


# Those that the report shows, and compares between conditions.
MEASURES = {
    "seen": Measure("Seen", "%", "the participant's face was found"),
    "smiling": Measure("Smiling", "%", "their label was positive, and not for surprise"),
    "negative": Measure("Negative", "%", "their label was negative"),
    "speaking": Measure("Speaking", "%", "they talked, short pauses included"),
    "facing": Measure("Facing", "%", "their head pointed at the camera"),
    "smiles_per_minute": Measure("Smiles", "per minute", "unbroken stretches of smiling"),
    "smile_seconds": Measure("Smile length", "s", "the mean length of those stretches"),
    "smile_strength": Measure("Smile strength", "0 to 1", "the mean of `smile` while smiling"),
    "blinks_per_minute": Measure("Blinks", "per minute", "in the time that the face was readable"),
    "robot_smiling": Measure("Robot smiling", "%", "the robot was told to smile"),
    "robot_delay": Measure(
        "Robot's delay", "s", "the median time from the onset of a smile to the robot's next one"
    ),
}


class Episode(NamedTuple):
    kind: str
    start: float
    end: float
    seconds: float
    mean_smile: float | None
    peak_smile: float | None
    robot_delay: float | None


def find_episodes(recording: Recording) -> list[Episode]:
    trace, kinds = recording.trace, _kinds(recording.trace)
    runs = [run for run in trace.runs(kinds, BRIDGE) if kinds[run.start] != "neutral"]
    answers = [start for start, _, face in trace.robot_spans() if face == SMILING_FACE] + [np.inf]
    episodes = []
    for before, run in pairwise([slice(0, -1), *runs]):
        delay = None
        if kinds[run.start] == "smile":
            delay = _delay(recording, answers, run)
            # The robot may have begun its smile at a surprise that turned into this one.
            if delay is None and before.stop == run.start and kinds[before.start] == "surprise":
                delay = _delay(recording, answers, before)
        start, end = trace.span(run)
        mean = _mean(trace, "smile", run)
        peak = None if mean is None else float(trace.numbers["smile"][run].max())
        episodes.append(Episode(str(kinds[run.start]), start, end, end - start, mean, peak, delay))
    return episodes


def summarise(recording: Recording, episodes: Sequence[Episode]) -> Row:
    """Shares are of the whole recording. What it cannot tell is None."""
    trace, kinds = recording.trace, _kinds(recording.trace)
    smiles = [episode for episode in episodes if episode.kind == "smile"]
    delays = [smile.robot_delay for smile in smiles if smile.robot_delay is not None]
    robot = sum(end - start for start, end, face in trace.robot_spans() if face == SMILING_FACE)

    def share(seconds: float | None) -> float | None:
        return None if seconds is None else seconds / trace.seconds

    def share_while(is_so: Array | None) -> float | None:
        is_known = is_so is not None and not np.isnan(is_so).any()
        return share(float((trace.ends - trace.starts) @ is_so)) if is_known else None

    return {
        "participant": recording.participant,
        "condition": recording.condition,
        "seconds": trace.seconds,
        "seen": share_while(np.ones(len(kinds))),
        "positive": share_while((kinds == "smile") | (kinds == "surprise")),
        "negative": share_while(kinds == "negative"),
        "speaking": share_while(trace.numbers.get("speaking")),
        "robot_smiling": share(robot),
        "smiling": share_while(kinds == "smile"),
        "facing": share_while(trace.numbers.get("facing")),
        "readable": share_while(trace.numbers.get("readable")),
        "smiles": len(smiles),
        "smiles_per_minute": share(60 * len(smiles)),
        "smile_seconds": statistics.fmean(smile.seconds for smile in smiles) if smiles else None,
        "smile_strength": _mean(trace, "smile", kinds == "smile"),
        "smiles_answered": len(delays),
        "robot_delay": statistics.median(delays) if delays else None,
        "blinks_per_minute": _blink_rate(trace),
        "only_others_seen": share(recording.others_seconds),
        "face_connected": share(recording.face_seconds),
        "face_held": share(recording.held_seconds),
        "response": " ".join(dict.fromkeys(response for _, response, _ in recording.responses)),
        "complete": None if recording.is_complete is None else int(recording.is_complete),
        "started": recording.started,
        "session": recording.name,
    }


def _kinds(trace: Trace) -> Array:
    names, places = np.unique(trace.shows, return_inverse=True)
    return np.array([KIND_OF[name] for name in names], str)[places]


def _mean(trace: Trace, name: str, frames: slice | Array) -> float | None:
    """Over time, and so the same at any frame rate."""
    durations = trace.ends[frames] - trace.starts[frames]
    if name not in trace.numbers or not durations.sum():
        return None
    mean = float(durations @ trace.numbers[name][frames] / durations.sum())
    return None if np.isnan(mean) else mean


def _blink_rate(trace: Trace) -> float | None:
    """Only frames with action units can tell."""
    blinks = trace.numbers.get("blink", np.full(len(trace.starts), np.nan))
    is_watched = np.isfinite(blinks) & (trace.numbers.get("readable", 1) == 1)
    seconds = float((trace.ends - trace.starts) @ is_watched)
    return 60 * float(blinks[is_watched].sum()) / seconds if seconds else None


def _delay(recording: Recording, answers: Sequence[float], run: slice) -> float | None:
    """To the smile that the robot began while this run's answer was due. `answers` ends in inf."""
    trace, (start, end) = recording.trace, recording.trace.span(run)
    if start < UNDER_WAY:
        return None
    if responses := recording.responses:
        _, _, delay = responses[bisect(responses, start, key=lambda change: change[0]) - 1]
        earliest, latest = start + delay, end + delay
    else:
        earliest, latest = start, max(end, start + ANSWER_WITHIN)
    answer = answers[bisect_left(answers, earliest - ROUNDING)]
    return max(answer - _onset(trace, run.start), 0.0) if answer < latest else None


def _onset(trace: Trace, frame: int) -> float:
    """A label waits for evidence, so its smile began when positive first became probable."""
    positive, earliest = trace.numbers.get("valence_positive"), trace.starts[frame] - LONGEST_ONSET
    while positive is not None and frame:
        was_seen = trace.starts[frame] - trace.ends[frame - 1] < TOUCHING
        if not (was_seen and positive[frame - 1] > 0.5 and trace.starts[frame - 1] >= earliest):
            break
        frame -= 1
    return float(trace.starts[frame])
