"""Times one program on saved frames, in that program's own environment. Prints JSON.

usage: time_one.py cccnn|paper|facs|both|fer|face_mesh|FaceLandmarker FACES FRAMES.npy...
Each file is a clip at 30 frames a second, and starts from a clean state. $LANDMARKER is that
peer's model.
"""

import itertools
import json
import os
import sys
import time
from collections.abc import Callable

import numpy as np

FPS = 30
CountFaces = Callable[[np.ndarray, float], int]


def ours(name: str) -> Callable[[], CountFaces]:
    from emotion_module import Pipeline

    pipeline = Pipeline(model="paper") if name == "paper" else Pipeline(recognizer=name)

    def start() -> CountFaces:
        pipeline.reset()
        return lambda frame, seconds: len(pipeline.process(frame, seconds).faces)

    return start


def fer() -> Callable[[], CountFaces]:
    from fer.fer import FER

    detector = FER()
    return lambda: lambda frame, _: len(detector.detect_emotions(frame))


def mediapipe(faces: int) -> Callable[[], CountFaces]:
    from mediapipe.python.solutions.face_mesh import FaceMesh

    # Told how many faces there are, which spares it its detector once it has them all.
    mesh = FaceMesh(max_num_faces=max(faces, 1))
    return lambda: lambda frame, _: len(mesh.process(frame).multi_face_landmarks or ())


def landmarker(faces: int) -> Callable[[], CountFaces]:
    import mediapipe as mp
    from mediapipe.tasks.python import BaseOptions, vision

    options = vision.FaceLandmarkerOptions(
        BaseOptions(model_asset_path=os.environ["LANDMARKER"]),
        vision.RunningMode.VIDEO,
        num_faces=max(faces, 1),
        output_face_blendshapes=True,
    )
    task, times = vision.FaceLandmarker.create_from_options(options), itertools.count(0, 33)

    def count(frame: np.ndarray, _: float) -> int:
        image = mp.Image(mp.ImageFormat.SRGB, frame)
        return len(task.detect_for_video(image, next(times)).face_blendshapes)

    return lambda: count


def main(name: str, faces: str, *paths: str) -> None:
    peers = {"fer": lambda _: fer(), "face_mesh": mediapipe, "FaceLandmarker": landmarker}
    start = peers[name](int(faces)) if name in peers else ours(name)
    clips = [np.load(path, mmap_mode="r") for path in paths]

    def prepared(frame: np.ndarray) -> np.ndarray:
        return np.array(frame[..., ::-1] if name == "fer" else frame, order="C")

    for frame in clips[0][:3]:
        start()(prepared(frame), 0.0)
    costs, found = [], []
    for clip in clips:
        count_faces = start()
        # fer keeps no state and is slow, so a sample of the frames gives its mean.
        for index in range(0, len(clip), 15 if name == "fer" else 1):
            frame = prepared(clip[index])
            before = time.process_time()
            found.append(count_faces(frame, index / FPS))
            costs.append(1000 * (time.process_time() - before))
    figures = {"mean": np.mean(costs), "p99": np.percentile(costs, 99), "faces": np.mean(found)}
    print(json.dumps({**figures, "with_face": np.mean(np.array(found) > 0)}))


if __name__ == "__main__":
    main(*sys.argv[1:])
