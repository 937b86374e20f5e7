"""What `doctor` checks. Each check returns what it found, or raises UserError with the remedy."""

import os

from emotion_module.config.resolver import SHIPPED_MODELS
from emotion_module.config.settings import Settings
from emotion_module.errors import UserError
from emotion_module.lab.camera_feed import port_frames
from emotion_module.pipeline import Pipeline
from emotion_module.robot.ports import OK, Network

WATCH_SECONDS = 2.0
MIN_FPS = 8.0
MIN_SIDE = 200
START_INTERFACE = (
    "'emotionInterface --name {name} --context faceExpressions --from emotions.ini' "
    "(emotions_rfe.ini on newer heads)"
)


def check_models(settings: Settings) -> str:
    for model in SHIPPED_MODELS:
        try:
            Pipeline(model=model).configure(recognizer="facs")
        except UserError as error:
            raise UserError(f"{error}; install emotion-module again") from None
    Pipeline(settings)
    return (
        f"the shipped ones load, and so do '{settings.model}' and the mapping '{settings.mapping}'"
    )


def check_camera(network: Network, settings: Settings) -> str:
    camera = settings.peer("camera")
    if camera is None:
        return "not checked, as the settings name none"
    pipeline, count, with_face = Pipeline(), 0, 0
    try:
        for frame, time in port_frames(network, camera, f"/emotionDoctor/{os.getpid()}/image:i"):
            count += 1
            with_face += bool(pipeline.process(frame, time).faces)
            if time >= WATCH_SECONDS:
                break
    except UserError as error:
        raise UserError(f"{error}. Start the camera, or name its port with --camera") from None
    (height, width), fps = frame.shape[:2], (count - 1) / time
    found = f"{camera} sends {width}x{height} at {fps:.0f} frames a second"
    if min(height, width) < MIN_SIDE:
        raise UserError(f"{found}, which is too small; set it to 320x240 or more")
    if fps < MIN_FPS:
        raise UserError(f"{found}, which makes the robot slow; lower its size or use a cable")
    if with_face < count / 4:
        cause = (
            "the image is nearly black: light the room"
            if frame.mean() < 12
            else "face it from 2 m or less"
        )
        raise UserError(f"{found}, but no face is in view; {cause}, and look at it in yarpview")
    return f"{found}, with a face in {with_face / count:.0%} of them"


def check_face(network: Network, settings: Settings) -> str:
    face = settings.peer("face")
    if face is None:
        return "not checked, as the settings name none"
    start = START_INTERFACE.format(name=face.removesuffix("/in"))
    # 'set all' answers [ok] even with no expressions loaded; a single part does not.
    reply = network.call(face, ["set", "mou", "neu"])
    if reply is None:
        raise UserError(f"{face} does not answer; run {start}, or name its port with --face")
    if reply[:1] != [OK] and not face.endswith("/in"):
        raise UserError(f"{face} is not emotionInterface's port, whose name ends in /in")
    if reply != [OK]:
        raise UserError(
            f"{face} has not loaded its expressions; put icub-main's share/iCub in "
            f"YARP_DATA_DIRS and restart it with {start}"
        )
    return f"{face} has loaded its expressions"
