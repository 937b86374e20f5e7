"""How often the robot reacts without cause: to calm talk, and to resting people in hard scenes.

usage: false_reactions.py talk [SETTING=VALUE...]
       false_reactions.py scenes [CASE...] [SETTING=VALUE...]   by default, light, pose and glasses
       false_reactions.py held [CASE...] [SETTING=VALUE...]     those who got one, for 40 s
The corpora are looked for in $EMOTION_MODULE_DATA.
"""

import sys

from hard_scenes import CASES, DATA, FPS, LIGHT_POSE_AND_GLASSES, PEOPLE, mistakes

from emotion_module import Pipeline
from emotion_module.config.resolver import resolve
from emotion_module.datasets.folder import read_folder
from emotion_module.evaluation.false_reactions import false_reactions
from emotion_module.evaluation.observe import observe_cold
from emotion_module.evaluation.report import describe_false_reactions
from emotion_module.training.common.recipe import read_recipe

HELD_SECONDS, HELD_FPS = 40, 15


def play(pipeline, frames):
    pipeline.reset()
    return [pipeline.process(frame, time) for frame, time in frames]


def print_talk(pipeline):
    observed = list(observe_cold(pipeline, read_folder(DATA / "calm-talk")))
    print(describe_false_reactions(false_reactions(observed)))
    people = read_recipe(resolve("recipe", "default")).held_out_people
    print("Only the people whom the default model never learned expressions from:")
    unseen = [seen for seen in observed if seen.sample.subject in people]
    print(describe_false_reactions(false_reactions(unseen)))


def score(pipeline, case, people=PEOPLE, fps=FPS):
    """Each mistake, and the people on whom it was made."""
    found = {}
    for who in people:
        for mistake in mistakes(case, play(pipeline, CASES[case](who)(fps=fps)), fps):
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
