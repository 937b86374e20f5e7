"""How often faces are found where they are, and where they are not.

usage: finding.py DATA   (the folder that holds london/ and no-faces/)
"""

import sys
from pathlib import Path

import numpy as np
from camera import Placement, SimulatedCamera

from emotion_module import Pipeline
from emotion_module.media.images import read_image

HELD_OUT_SCENES_PERCENT = 30
from emotion_module.training.common.stills import is_held_out

FPS = 30
FACE_SHARE = 0.36  # of a London photograph's height


def false_faces(pipeline: Pipeline, folder: Path) -> None:
    fooled = {}
    for path in sorted(folder.glob("*.jpg")):
        pipeline.reset()
        scene = read_image(path)
        fooled[path.name] = any(pipeline.process(scene, i / FPS).faces for i in range(FPS))
    unseen = [was for name, was in fooled.items() if is_held_out(name, HELD_OUT_SCENES_PERCENT)]
    print(f"scenes that yield a face in 1 s: {sum(fooled.values())} of {len(fooled)}")
    print(f"  of those that the follower never saw: {sum(unseen)} of {len(unseen)}")


def arrivals(pipeline: Pipeline, folder: Path) -> None:
    camera, rng = SimulatedCamera(320, 240), np.random.default_rng(0)
    pictures = [read_image(path) for path in sorted(folder.glob("*_03.jpg"))]
    for title, others, deadline in (
        ("alone", [], 0.5),
        ("beside a followed face", [Placement(pictures[0], 60, 120, 140)], 2.0),
    ):
        waits = []
        for picture in pictures[1:]:
            pipeline.reset()
            newcomer = Placement(
                picture, rng.uniform(170, 295), rng.uniform(25, 215), 28 / FACE_SHARE
            )
            arrival, wait = int(rng.integers(5, 50)), float("inf")
            for index in range(arrival + 3 * FPS):
                frame = camera.shoot(others + [newcomer] * (index >= arrival))
                if len(pipeline.process(frame, index / FPS).faces) > len(others):
                    wait = (index - arrival) / FPS
                    break
            waits.append(wait)
        found = sum(wait <= deadline for wait in waits)
        print(
            f"28 px face, {title}: {found} of {len(waits)} within {deadline} s,",
            f"slowest {max(waits):.2f} s",
        )


if __name__ == "__main__":
    false_faces(Pipeline(), Path(sys.argv[1], "no-faces"))
    arrivals(Pipeline(), Path(sys.argv[1], "london"))
