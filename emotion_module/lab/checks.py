"""What `doctor` checks. Each check returns what it found, or raises UserError with the remedy."""

import os
from itertools import chain

from emotion_module.config.resolver import SHIPPED_MODELS
from emotion_module.config.settings import Settings
from emotion_module.errors import UserError
from emotion_module.lab.camera_feed import port_frames
from emotion_module.pipeline import Pipeline
from emotion_module.robot.faces import FACES
from emotion_module.robot.peers import peer_names
from emotion_module.robot.ports import Network

WATCH_SECONDS = 2.0
MIN_FPS = 8.0
MIN_SIDE = 200
START_CAMERA = "Start the camera, or name its port with --camera"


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
    if (camera := _peer(network, settings, "camera")) is None:
        return "not checked, as the settings name none"
    if not network.address_of(camera):
        tried = " or ".join(peer_names(network, settings, "camera"))
        raise UserError(f"nothing answers as {tried}; see 'yarp name list'. {START_CAMERA}")
    pipeline, count, with_face, pictures, stamps = Pipeline(), 0, 0, set(), set()
    try:
        for frame, time in port_frames(network, camera, f"{_prefix()}/image:i", settings.carrier):
            count += 1
            with_face += bool(pipeline.process(frame.image, time).faces)
            pictures.add(hash(frame.image.tobytes()))
            stamps.add(frame.stamp and frame.stamp.number)
            if time >= WATCH_SECONDS:
                break
    except UserError as error:
        raise UserError(f"{error}. {START_CAMERA}") from None
    (height, width), fps = frame.image.shape[:2], (count - 1) / time
    found = f"{camera} sends {width}x{height} at {fps:.0f} frames a second over {settings.carrier}"
    if len(pictures) == len(stamps) == 1 and frame.stamp:
        raise UserError(f"{found}, but is frozen: it repeats one frame and its count; restart it")
    if min(height, width) < MIN_SIDE:
        raise UserError(f"{found}, which is too small; set it to 320x240 or more")
    if fps < MIN_FPS:
        raise UserError(f"{found}, which makes the robot slow; lower its size or use a cable")
    if with_face < count / 4:
        cause = (
            "the image is nearly black: light the room"
            if frame.image.mean() < 12
            else "face it from 2 m or less"
        )
        raise UserError(f"{found}, but no face is in view; {cause}, and look at it in yarpview")
    still = "; all are one picture, so unless it plays a still, it is frozen" * (len(pictures) == 1)
    return f"{found}, with a face in {with_face / count:.0%} of them{still}"


def check_face(network: Network, settings: Settings) -> str:
    if (face := _peer(network, settings, "face")) is None:
        return "not checked, as the settings name none"
    try:
        return FACES[settings.face_type]().check(network, face, _prefix())
    except UserError as error:
        for kind, robot in FACES.items():
            usual = settings.filled(robot().port)
            if kind != settings.face_type and network.exists(usual or ""):
                raise UserError(f"{error}. But {usual} answers: give --face_type {kind}") from None
        raise


def _peer(network: Network, settings: Settings, key: str) -> str | None:
    names = peer_names(network, settings, key)
    best_first = chain(filter(network.exists, names), filter(network.address_of, names), names)
    return next(best_first, None)


def _prefix() -> str:
    return f"/emotionDoctor/{os.getpid()}"
