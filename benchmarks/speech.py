"""The motion channel's test for speech, beside the simple one that `paper` and `facs` use.

usage: speech.py [MODEL]
The corpora are looked for in $EMOTION_MODULE_DATA.
"""

import sys
from statistics import fmean

import cv2
from false_reactions import play
from hard_scenes import CASES, DATA, PEOPLE, film, photo, place, ramp

from emotion_module import Pipeline
from emotion_module.config.resolver import resolve
from emotion_module.datasets.folder import read_folder
from emotion_module.training.common.recipe import read_recipe


def growing_smile(who):
    def scene(time):
        share = ramp(time, 1, 0.5) - ramp(time, 2.5, 0.5)
        return place(cv2.addWeighted(photo(who), 1 - share, photo(who, True), share, 0), time)

    return film(scene)(3.5)


def sets():
    """Titles, and for each person their clips. Time before speech could be known is left out."""
    unseen = read_recipe(resolve("recipe", "default")).held_out_people
    talk = [clip for clip in read_folder(DATA / "calm-talk") if clip.subject in unseen]
    for title, word in (("continuous speech", "address"), ("sentences with pauses", "grid")):
        clips = [clip for clip in talk if word in clip.subject and clip.subject != "grid-s1"]
        yield title, [clip.open().frames for clip in clips]
    actors = [clip for clip in read_folder(DATA / "javanese") if clip.name[3:8] == "01-01"]
    yield "actors' sentences", [clip.open().frames for clip in actors]
    yield "silent smiles, over 0.5 s", [growing_smile(who) for who in PEOPLE[::2]]
    for case in ("robot_nods", "turns_aside", "flickering_smile"):
        yield case, [CASES[case](who)(4) for who in PEOPLE[::6]]


def share_speaking(pipeline, frames):
    results = play(pipeline, frames)
    settled = (r for r, (_, time) in zip(results, frames, strict=True) if time > frames[0][1] + 1)
    return fmean(any(face.speaking for face in result.faces) for result in settled)


if __name__ == "__main__":
    pipelines = Pipeline(model=(*sys.argv, "default")[1]), Pipeline(model="photographs")
    print(f"{'share of time speaking':<28}learned  simple")
    for title, clips in sets():
        shares = [[share_speaking(p, frames) for p in pipelines] for frames in map(list, clips)]
        print(
            f"{title:<28}",
            *(f"{fmean(each):6.1%} " for each in zip(*shares, strict=True)),
            flush=True,
        )
