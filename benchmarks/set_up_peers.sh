#!/usr/bin/env bash
# Gives fer and MediaPipe a Python 3.11 venv each. usage: set_up_peers.sh FOLDER [PYTHON]
set -euo pipefail
python=${2:-python3.11}

"$python" -m venv "$1/fer"
"$1/fer/bin/pip" install -q --no-deps fer==25.10.3
"$1/fer/bin/pip" install -q tensorflow-cpu 'opencv-contrib-python-headless<5' 'setuptools<80' \
    requests pillow pandas matplotlib tqdm

"$python" -m venv "$1/mediapipe"
"$1/mediapipe/bin/pip" install -q --no-deps mediapipe==0.10.21
"$1/mediapipe/bin/pip" install -q 'numpy<2' absl-py attrs flatbuffers 'protobuf<5' matplotlib \
    'opencv-python-headless<4.11' sounddevice sentencepiece
