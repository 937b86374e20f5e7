"""Every speed and memory figure, in one run. Linux only; run it on an idle machine."""

import argparse
import os
import tempfile
from pathlib import Path

from emotion_module.robot.yarp.bindings import require_yarp

PARTS = ("headline", "grid", "commands", "ports", "memory")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="holds room/, london/ and ferplus/")
    parser.add_argument("--peers", type=Path, help="the folder given to set_up_peers.sh")
    parser.add_argument("--release", type=Path, help="a checkout to compare with, on real YARP")
    parser.add_argument("--only", nargs="+", choices=PARTS, default=PARTS)
    arguments = parser.parse_args()
    os.environ["YARP_QUIET"] = "1"
    os.environ["LANDMARKER"] = str(arguments.data / "mediapipe" / "face_landmarker.task")
    require_yarp()
    import frames
    import live
    import offline

    with tempfile.TemporaryDirectory() as name:
        data, peers, folder = arguments.data, arguments.peers, Path(name)
        parts = {
            "headline": lambda: frames.headline(data, peers, folder),
            "grid": lambda: frames.grid(data, peers, folder),
            "commands": lambda: offline.commands(data, folder),
            "ports": lambda: live.ports(data, arguments.release),
            "memory": lambda: offline.memory(data),
        }
        for part in arguments.only:
            print(f"\n## {part}", flush=True)
            parts[part]()


if __name__ == "__main__":
    main()
