"""How often the robot reacts without cause: to calm talk, and to resting people in hard scenes.

usage: false_reactions.py talk [SETTING=VALUE...]
       false_reactions.py scenes [CASE...] [SETTING=VALUE...]   by default, light, pose and glasses
       false_reactions.py held [CASE...] [SETTING=VALUE...]     those who got one, for 40 s
The corpora are looked for in $EMOTION_MODULE_DATA.
"""

import sys
from itertools import pairwise
from statistics import fmean

from hard_scenes import CASES, DATA, LIGHT_POSE_AND_GLASSES, PEOPLE, mistakes

from emotion_module import Pipeline
from emotion_module.datasets.folder import read_folder

HELD_SECONDS, HELD_FPS = 40, 15


def play(pipeline, frames):
    pipeline.reset()
    return [pipeline.process(frame, time) for frame, time in frames]


def calm_talk(pipeline, only=None):
    """By person: the shares of time not neutral, angry and speaking, and changes a minute."""
    clips = {}
    for sample in read_folder(DATA / "calm-talk"):
        if only is None or only(sample):
            source = sample.open()
            clips.setdefault(sample.subject, []).append((play(pipeline, source.frames), source.fps))
    figures = {}
    for person, own in clips.items():
        results = [result for clip, _ in own for result in clip]
        shown = [["neu", *(result.expression for result in clip)] for clip, _ in own]
        starts = sum(before != after != "neu" for clip in shown for before, after in pairwise(clip))
        figures[person] = (
            fmean(result.expression != "neu" for result in results),
            fmean(result.expression == "ang" for result in results),
            fmean(any(face.speaking for face in result.faces) for result in results),
            60 * starts / sum(len(clip) / fps for clip, fps in own),
        )
    return figures


def print_talk(pipeline):
    figures = calm_talk(pipeline)
    figures[f"mean of {len(figures)} people"] = [*map(fmean, zip(*figures.values(), strict=True))]
    print(f"{'':<22}not neutral  angry  speaking  false changes a minute")
    for person, (reacting, angry, speaking, changes) in figures.items():
        print(f"{person:<22}{reacting:11.1%}{angry:7.1%}{speaking:10.0%}{changes:8.1f}")


def score(pipeline, case, people=PEOPLE):
    """Each mistake, and the people on whom it was made."""
    found = {}
    for who in people:
        for mistake in mistakes(case, play(pipeline, CASES[case](who)())):
            found.setdefault(mistake, []).append(who)
    return found


def print_scenes(pipeline, cases, held):
    wrong = 0
    for case in cases:
        found = score(pipeline, case)
        wrong += len(fooled := found.get("false expression", []))
        if held:
            without_rest = Pipeline(pipeline.settings, baseline=False)
            for name, judge in (
                ("at the end", pipeline),
                ("at the end, with no rest", without_rest),
            ):
                clips = ((who, CASES[case](who)(HELD_SECONDS, HELD_FPS)) for who in fooled)
                found[name] = [w for w, clip in clips if play(judge, clip)[-1].expression != "neu"]
        counts = [f"{name} {len(who)} ({' '.join(who[:6])})" for name, who in found.items()]
        print(f"{case}, of {len(PEOPLE)}:", "; ".join(counts) or "all right", flush=True)
    print(f"a false expression: {wrong} of {len(cases) * len(PEOPLE)}")


if __name__ == "__main__":
    part, *words = sys.argv[1:] or sys.exit(__doc__)
    subject = Pipeline(**dict(word.split("=", 1) for word in words if "=" in word))
    if part == "talk":
        print_talk(subject)
    else:
        named = [word for word in words if "=" not in word]
        print_scenes(subject, named or LIGHT_POSE_AND_GLASSES, held=part == "held")
