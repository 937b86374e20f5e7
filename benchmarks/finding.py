"""How often faces are found where they are, and where they are not, on pictures no model learned.

usage: finding.py [PART...] [SETTING=VALUE...]   groups turned masks empty yaw arrivals
The corpora are looked for in $EMOTION_MODULE_DATA.
"""

import csv
import sys
from statistics import fmean

import cv2
import numpy as np
from camera import Placement, SimulatedCamera
from hard_scenes import DATA

from emotion_module import Pipeline
from emotion_module.datasets.held_out import is_held_out_picture, pictures_in
from emotion_module.media.images import read_image

FPS = 30
FACE_SHARE = 0.36  # of a London photograph's height
AGES = {"0-2": "0-9", "3-9": "0-9", "10-19": "10-19", "60-69": "60+", "70+": "60+"}


def unseen(folder):
    """Names and images."""
    images = ((path, read_image(path)) for path in pictures_in(DATA / folder))
    return ((path.name, image) for path, image in images if is_held_out_picture(path, image))


def table(path):
    with (DATA / path).open() as file:
        return {row["file"]: row for row in csv.DictReader(file)}


def in_scene(picture, seed):
    """96 px wide, somewhere on a grey wall of 320x240."""
    rng, rows = np.random.default_rng(seed), min(round(96 * len(picture) / picture.shape[1]), 200)
    scene = np.full((240, 320, 3), rng.integers(60, 200), np.uint8)
    top, left = rng.integers(10, (230 - rows, 214))
    scene[top : top + rows, left : left + 96] = cv2.resize(
        picture, (96, rows), interpolation=cv2.INTER_AREA
    )
    return scene


def groups(pipeline):
    people, results = table("fairface/people.csv"), {}
    for seed, (name, picture) in enumerate(unseen("fairface")):
        person, faces = people[name], pipeline.process_still(in_scene(picture, seed)).faces
        for key in (
            f"group {person['group']}",
            f"sex {person['sex']}",
            f"age {AGES.get(person['age'], '20-59')}",
        ):
            results.setdefault(key, []).append(faces[0] if faces else None)
    for key, faces in sorted(results.items()):
        found = [face for face in faces if face]
        labels = (f"{v} {fmean(f.label == v for f in found):.1%}" for v in ("positive", "negative"))
        readable = fmean(face.readable for face in found)
        print(
            f"{key:<22} n={len(faces):<5} found {len(found) / len(faces):.1%}",
            f"readable {readable:.1%}",
            *labels,
        )


def turned(pipeline):
    faces = {}
    for name, picture in unseen("turned"):
        found = pipeline.process_still(cv2.resize(picture, None, fx=2, fy=2)).faces
        faces.setdefault(name.split("_")[1], []).append(found[0] if found else None)
    for way, own in faces.items():
        heads = [[face.head["yaw"], face.head["pitch"], face.facing] for face in own if face]
        yaw, pitch, facing = np.mean(heads or [[0, 0, 0]], axis=0)
        print(
            f"{way}: {len(heads)} of {len(own)} found;",
            f"yaw {yaw:.0f}, pitch {pitch:.0f}, facing {facing:.0%}",
        )


def masks(pipeline):
    results = [pipeline.process_still(in_scene(p, n)) for n, (_, p) in enumerate(unseen("masks"))]
    found = [result.faces[0] for result in results if result.faces]
    readable, reacted = sum(f.readable for f in found), sum(f.label != "neutral" for f in found)
    print(
        f"masks: {len(found)} of {len(results)} found; {readable} readable, {reacted} not neutral"
    )


def empty(pipeline):
    houses = [bool(pipeline.process_still(picture).faces) for _, picture in unseen("houses")]
    print(f"houses, as stills: a face in {sum(houses)} of {len(houses)}")
    fooled = {}
    for path in pictures_in(DATA / "no-faces"):
        pipeline.reset()
        scene = read_image(path)
        was = any(pipeline.process(scene, index / FPS).faces for index in range(FPS))
        fooled.setdefault(is_held_out_picture(path, scene), []).append(was)
    for held_out, each in fooled.items():
        kind = "unseen" if held_out else "learned from"
        print(f"no-faces, {kind}, as one-second streams: a face in {sum(each)} of {len(each)}")


def yaw(pipeline):
    labels, misses, right = table("genki/smiles.csv"), [], []
    for name, picture in unseen("genki"):
        face = pipeline.process_still(picture).attended_face
        right.append(bool(face) and (face.label == "positive") == (labels[name]["smile"] == "1"))
        if face:
            misses.append(
                [abs(angle - float(labels[name][key])) for key, angle in face.head.items()]
            )
    errors = np.mean(misses, axis=0).round(1)
    print(
        f"genki: {len(misses)} of {len(right)} found; yaw, pitch and roll off by {errors} degrees"
    )
    print(f"genki: smile or no smile right in {fmean(right):.1%}")


def arrivals(pipeline):
    camera, rng = SimulatedCamera(320, 240), np.random.default_rng(0)
    pictures = [read_image(path) for path in sorted((DATA / "london").glob("*_03.jpg"))]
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
    subject = Pipeline(**dict(word.split("=", 1) for word in sys.argv[1:] if "=" in word))
    for part in (groups, turned, masks, empty, yaw, arrivals):
        if part.__name__ in sys.argv or all("=" in word for word in sys.argv[1:]):
            part(subject)
