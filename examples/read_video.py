"""The Python API on a video: prints each change of the robot's expression.

usage: python examples/read_video.py VIDEO
"""

import sys

import cv2

from emotion_module import Pipeline

if len(sys.argv) != 2:
    raise SystemExit(__doc__)
pipeline = Pipeline()
video = cv2.VideoCapture(sys.argv[1])
if not video.isOpened():
    raise SystemExit(f"cannot open {sys.argv[1]}")
shown = None
while (frame_bgr := video.read()[1]) is not None:
    seconds = video.get(cv2.CAP_PROP_POS_MSEC) / 1000
    result = pipeline.process(cv2.cvtColor(frame_bgr, cv2.COLOR_BGR2RGB), seconds)
    if result.expression != shown:
        shown = result.expression
        print(f"{seconds:.1f} s {shown}", [face.label for face in result.faces])
