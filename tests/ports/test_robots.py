"""The gaze controller, eyelids and ergoCub: on the real programs, where there are any."""

import math
import signal
import time
from contextlib import closing

import cv2
import numpy as np
import pytest
from support import DATA, eventually, missing, stage_for

from emotion_module import Pipeline
from emotion_module.config.settings import Settings
from emotion_module.labels import EXPRESSIONS
from emotion_module.robot.faces.icub import GREETING_SECONDS, IcubFace
from emotion_module.robot.ports import FAIL, OK, Stamp
from emotion_module.sim.harness import Harness
from emotion_module.sim.stage import CAMERA_PORT

RPC = "/iKinGazeCtrl/rpc"
RIG = DATA.parent / "gaze-rig"


def centred(frame):
    """320x240, with the face in the middle."""
    x, y, width, height = Pipeline().process_still(frame).faces[0].box
    shift = np.float32([[0.5, 0, 160 - (x + width / 2) / 2], [0, 0.5, 120 - (y + height / 2) / 2]])
    return cv2.warpAffine(frame, shift, (320, 240), borderMode=cv2.BORDER_REPLICATE)


def test_a_centred_face_is_looked_at_whatever_the_cameras_size(lab, woman, monkeypatch):
    if not RIG.is_dir():
        missing("data", f"the gaze controller's rig is not in {RIG}")
    monkeypatch.chdir(RIG)
    for part in ("head", "torso"):
        lab.start("yarpdev", "--from", f"{part}.ini")
    lab.module()
    eventually(lambda: all(lab.network.exists(f"/icub/{p}/rpc:i") for p in ("head", "torso")))
    lab.start("iKinGazeCtrl", "--from", "gaze.ini")
    camera, face = lab.network.open_image_output(CAMERA_PORT), centred(woman["smiling"])
    eventually(lambda: lab.network.call(RPC, ["get", "info"]))
    targets = lab.network.open_message_input("/test/gaze:i")

    def left_eye():
        """Where it points, in degrees to the right and up, once the joints have settled."""
        time.sleep(1)
        pitch, _, yaw, tilt, version, vergence = lab.network.call(RPC, ["get", "des"])[1]
        return version + vergence / 2 - yaw, pitch + tilt

    directions = [left_eye()]
    for width in (320, 640, 1280):
        frame = cv2.resize(face, (width, width * 3 // 4))
        lab.call("reset")
        readers = ("/iKinGazeCtrl/mono:i", "/test/gaze:i")
        assert all(lab.network.connect("/emotionModule/gaze:o", reader) for reader in readers)
        # One target only: this camera does not turn with the head, so errors would add up.
        target, _ = eventually(lambda f=frame: camera.write(f) or targets.read(0.03))
        for reader in readers:
            lab.network.disconnect("/emotionModule/gaze:o", reader)
        lab.call("reset")
        assert target[1:3] == pytest.approx((160, 120), abs=5)
        directions.append(left_eye())
        assert math.dist(*directions[-2:]) < 5


def test_a_controller_gets_nothing_until_it_has_answered(woman):
    with Harness(Settings()) as stage:
        network, frame = stage.network, cv2.resize(centred(woman["smiling"]), (640, 480))

        def target_for(reader):
            port = network.open_message_input(reader)
            network.connect("/emotionModule/gaze:o", reader)
            with closing(port):
                for _ in range(6):
                    stage.show(frame, network.now())
                    stage.wait(0.1)
                return (received := port.read(0)) and received[0][1:3]

        assert target_for("/logger") == pytest.approx((320, 240), abs=8)
        assert target_for("/gaze/mono:i") is None
        info = [
            ["camera_intrinsics_left", [240, 0, 160, 0, 0, 240, 120]],
            ["camera_width_left", 320],
        ]
        network.serve("/gaze/rpc", lambda _: ["ack", info])
        assert target_for("/gaze/mono:i") == pytest.approx((160, 120), abs=4)


def test_an_rfe_heads_lids_are_never_closed(lab):
    lab.face("emotions_rfe.ini", watched=False)
    codes, heard = lab.network.open_message_input("/test/raw:i"), []
    eventually(lambda: lab.network.connect("/icub/face/emotions/out", "/test/raw:i", "fast_tcp"))
    while "S10" not in heard:  # the end of its greeting
        heard += codes.read(30)[0]
    module = lab.module("--eyelids")
    for number, expression in [*enumerate(("neu", "hap", "sad", "sur", "ang")), (7, "cun")]:
        lab.call("show", expression)
        while heard[-1:] != [f"M0{number}"]:
            heard += codes.read(30)[0]
    module.terminate()
    module.wait()
    while received := codes.read(0.3):
        heard += received[0]
    assert {code for code in heard if code[0] == "S"} == {"S10"}


def test_the_module_corrects_the_greeting_that_it_causes_and_stops_listening(lab):
    lab.face()
    lab.module()
    lab.call("show", "sad")
    lab.wait_for_code("M38")
    lab.call("set", "eyelids", "true")
    lab.wait_for_code("M0B")
    lab.wait_for_code("M38")
    eventually(lambda: lab.network.peers_of("/icub/face/emotions/out", "out") == ["/test/codes:i"])


def test_a_head_is_sent_nothing_while_it_may_be_greeting(lab):
    """That can hang emotionInterface, which greets within a second of a new reader."""
    network, asked_at = lab.network, []
    network.open_command_output("/head/out")
    network.serve("/head/in", lambda _: asked_at.append(network.now()) or [OK])
    start = network.now()
    IcubFace().meet(network, "/head/in", "/me")
    assert asked_at[0] - start > 1


@pytest.fixture(params=("simulated", "yarp"))
def ergocub(request):
    with stage_for(request, Settings(face_type="ergocub")) as stage:
        yield stage


def test_ergocub_is_sent_each_change_once(ergocub, woman):
    def shows(emotion, frame=None):
        if frame is not None:
            ergocub.show(frame, ergocub.network.now())
        return ergocub.ergocub.received[-1] == emotion

    eventually(lambda: shows("happy", woman["smiling"]), ergocub.wait)
    end = ergocub.network.now() + 2
    eventually(
        lambda: shows("happy", woman["smiling"]) and ergocub.network.now() > end, ergocub.wait
    )
    assert ergocub.ergocub.received.count("happy") == 1
    wanted = ("neutral", "happy", "angry", "shy", "alert", "angry", "shy", "alert")
    for expression, emotion in zip(EXPRESSIONS, wanted, strict=True):
        assert ergocub.call("show", expression) == [OK]
        eventually(lambda e=emotion: shows(e), ergocub.wait)
    replies = [
        ergocub.network.call("/ergoCubEmotions/rpc", command)
        for command in (["setEmotion", "Happy"], ["setEmotion", "sad"], ["availableEmotions"])
    ]
    assert replies[:2] == [[FAIL]] * 2 and len(replies[2][0]) == 6


def test_ergocub_after_a_freeze_and_by_the_doctor(lab, woman):
    lab.camera(woman["smiling"], "/depthCamera/rgbImage:o")
    twin = lab.program("face", "--head", "ergocub")
    view = lab.network.open_image_input("/test/view:i")
    eventually(lambda: lab.network.connect("/emotionFace/image:o", "/test/view:i"))
    neutral = view.read(30).image.copy()
    status, output = lab.finish(lab.program("doctor", "--face_type", "ergocub"))
    assert status == 0 and "ergoCubEmotions: /ergoCubEmotions/rpc has every" in output
    lab.module("--face_type", "ergocub")
    eventually(lambda: not np.array_equal(view.read(30).image, neutral))
    twin.send_signal(signal.SIGSTOP)
    lab.call("stop")
    eventually(lambda: lab.status()["face"] != "connected")
    twin.send_signal(signal.SIGCONT)
    eventually(lambda: lab.status()["face"] == "connected")
    eventually(lambda: np.array_equal(view.read(30).image, neutral))


def test_doctor_on_a_head_that_is_wired_wrongly_and_a_frozen_camera(lab, woman):
    def doctor(*flags):
        child, camera_count = lab.program("doctor", *flags), Stamp(7, 1.0)
        while child.poll() is None:
            camera.write(woman["sad"], camera_count)
            time.sleep(0.05)
        return lab.finish(child)[1]

    camera = lab.network.open_image_output(CAMERA_PORT)
    lab.face(watched=False)
    virtual, codes = lab.program("face"), ("/icub/face/emotions/out", "/emotionFace/raw:i")
    eventually(lambda: lab.network.connect(*codes, "fast_tcp"))
    time.sleep(GREETING_SECONDS)
    virtual.terminate()  # emotionInterface still lists it
    virtual.wait()
    output = doctor("--carrier", "mjpeg")
    assert (
        "over mjpeg, but is frozen" in output and "/icub/face/emotions/out goes nowhere" in output
    )
    lab.watch_leds()
    lab.network.open_message_input("/icub/face/rpc:i")
    assert "--from emotions_rfe.ini'" in doctor("--camera", "none") and lab.shows("neu")
