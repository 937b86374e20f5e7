"""How a recogniser does on people it has never seen, filmed by the simulated camera.

usage: python benchmarks/strangers.py LONDON [SETTING=VALUE...]
LONDON is a labelled folder with a neutral and a happy photograph of each person.
"""

import sys
from collections import Counter
from pathlib import Path
from statistics import fmean

from camera import SimulatedCamera

from emotion_module import Pipeline
from emotion_module.core.arrays import Image
from emotion_module.datasets.folder import read_folder
from emotion_module.results import Face

FPS = 30
SMILE_FROM, SMILE_UNTIL, END = 3.0, 4.5, 7.0


def film(pipeline: Pipeline, rest: Image, smile: Image, seed: int) -> list[Face | None]:
    camera = SimulatedCamera(seed=seed)
    pipeline.reset()
    faces = []
    for index in range(round(END * FPS)):
        time = index / FPS
        picture = smile if SMILE_FROM <= time < SMILE_UNTIL else rest
        frame = camera.shoot([camera.swaying(picture, time)])
        faces.append(pipeline.process(frame, time).attended_face)
    return faces


def judge(faces: list[Face | None]) -> dict[str, bool]:
    def between(start: float, end: float) -> list[Face | None]:
        return faces[round(start * FPS) : round(end * FPS)]

    def labels(start: float, end: float) -> list[str | None]:
        return [face and face.label for face in between(start, end)]

    def mean_unit(start: float, end: float) -> float:
        return fmean(f.action_units["AU12"] if f else 0 for f in between(start, end))

    smiling = labels(SMILE_FROM, SMILE_UNTIL)
    verdicts = {
        "neutral throughout the first 3 s": set(labels(0, SMILE_FROM)) == {"neutral"},
        "positive for most of the smile": smiling.count("positive") > len(smiling) / 2,
        "neutral from 1 s after it": set(labels(SMILE_UNTIL + 1, END)) == {"neutral"},
        "neutral from 2 s after it": set(labels(SMILE_UNTIL + 2, END)) == {"neutral"},
        "kept one id": len({face and face.id for face in faces}) == 1,
    }
    if any(face and face.action_units for face in faces):
        rise = mean_unit(SMILE_FROM, SMILE_UNTIL) - mean_unit(1, SMILE_FROM)
        verdicts["AU12 rose by 0.1"] = rise >= 0.1
    return verdicts


def main(folder: str, *settings: str) -> None:
    pipeline = Pipeline(**dict(setting.split("=", 1) for setting in settings))
    people: dict[str | None, dict[str, Image]] = {}
    for sample in read_folder(Path(folder)):
        people.setdefault(sample.subject, {})[sample.label] = next(sample.open().frames)[0]
    totals: Counter[str] = Counter()
    for seed, photographs in enumerate(people.values()):
        totals.update(judge(film(pipeline, photographs["neutral"], photographs["happiness"], seed)))
    for name, count in totals.items():
        print(f"{name:<34} {count:3d} of {len(people)}  {count / len(people):.0%}")


if __name__ == "__main__":
    main(*sys.argv[1:])
