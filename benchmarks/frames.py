"""CPU per frame through Python, beside the peers."""

import itertools
import json
import os
import subprocess
import sys
from collections.abc import Iterable, Sequence
from pathlib import Path

import numpy as np
from footage import room, signing_clips

from emotion_module.core.arrays import Image

SIZES = ((320, 240), (640, 480), (1280, 720))
FACES = (0, 1, 4, 10)
FRAMES = 120


def on_one_core() -> None:
    os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})


def _time(name: str, python: str | Path, faces: int, clips: Sequence[Path]) -> dict[str, float]:
    command = [python, Path(__file__).with_name("time_one.py"), name, str(faces), *clips]
    done = subprocess.run(command, capture_output=True, text=True, preexec_fn=on_one_core)
    if done.returncode:
        raise SystemExit(f"{name} failed:\n{done.stderr}")
    return json.loads(done.stdout.splitlines()[-1])


def _save(clips: Iterable[Iterable[Image]], folder: Path) -> list[Path]:
    paths = []
    for index, clip in enumerate(clips):
        paths.append(folder / f"{index}.npy")
        np.save(paths[-1], np.array(list(clip)))
    return paths


def _programs(peers: Path | None) -> dict[str, str | Path]:
    venvs = {"FaceLandmarker": "mediapipe", "face_mesh": "mediapipe", "fer": "fer"}
    others = {name: peers / venv / "bin" / "python" for name, venv in venvs.items() if peers}
    return {"cccnn": sys.executable, "facs": sys.executable, **others}


def headline(data: Path, peers: Path | None, folder: Path) -> None:
    clips = _save(signing_clips(data), folder)
    print("| program | mean ms | 99th percentile ms | frames with a face | cost against cccnn |")
    ours = None
    for name, python in {
        "cccnn": sys.executable,
        "paper": sys.executable,
        "both": sys.executable,
        **_programs(peers),
    }.items():
        t = _time(name, python, 1, clips)
        ours = ours or t["mean"]
        print(
            f"| {name} | {t['mean']:.2f} | {t['p99']:.1f} |",
            f"{t['with_face']:.1%} | {t['mean'] / ours:.1f} |",
            flush=True,
        )


def grid(data: Path, peers: Path | None, folder: Path) -> None:
    programs = {k: v for k, v in _programs(peers).items() if k not in ("fer", "face_mesh")}
    print(
        f"| frame | faces | {' | '.join(programs)} |  (mean ms: still / panning, and faces found)"
    )
    for size, faces in itertools.product(SIZES, FACES):
        clips = _save(
            (room(data, size, faces, panning, FRAMES) for panning in (False, True)), folder
        )
        cells = []
        for name, python in programs.items():
            # The peers do the same work whether or not the camera moves.
            timed = [_time(name, python, faces, [c]) for c in clips[python != sys.executable :]]
            means = " / ".join(f"{t['mean']:.2f}" for t in timed)
            cells.append(means + (f" ({timed[-1]['faces']:.1f})" if faces else ""))
        print(f"| {size[0]}x{size[1]} | {faces} | {' | '.join(cells)} |", flush=True)
