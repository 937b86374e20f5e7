"""A day in a robot lab, on real YARP."""

import re
import signal
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from support import DEADLINE, eventually

from emotion_module.sim.private_yarp import find_program


@pytest.fixture
def smiling(lab, woman):
    """Everything running, and the robot smiling back."""
    lab.face_program, lab.camera_program = lab.face(), lab.camera(woman["smiling"])
    eventually(lambda: lab.shows("hap"))  # its greeting, which would otherwise come later
    lab.module_program = lab.module()
    eventually(lambda: lab.status()["faces"] and lab.shows("hap"))
    return lab


@pytest.mark.parametrize(
    "order", ("module camera face", "face module camera", "camera face module")
)
def test_any_order_of_starting(lab, woman, order):
    starters = {"module": lab.module, "face": lab.face, "camera": lambda: lab.camera(woman["sad"])}
    for name in order.split():
        starters[name]()
    eventually(lambda: lab.shows("ang"))


def test_the_camera_is_frozen_killed_and_restarted(smiling, woman):
    lab = smiling
    lab.camera_program.send_signal(signal.SIGSTOP)
    eventually(lambda: lab.shows("neu") and lab.status()["camera"] == "silent")
    lab.camera_program.send_signal(signal.SIGCONT)
    eventually(lambda: lab.shows("hap") and lab.status()["camera"] == "connected")
    lab.camera_program.kill()
    eventually(lambda: lab.shows("neu") and lab.status()["camera"] == "disconnected")
    lab.camera(woman["sad"])
    eventually(lambda: lab.shows("ang"))


def test_the_face_is_frozen_killed_and_restarted(smiling, woman):
    lab = smiling
    lab.face_program.send_signal(signal.SIGSTOP)
    eventually(lambda: lab.status()["face"] == "silent")
    lab.wait_for_frames(15)
    lab.call("stop")
    lab.face_program.send_signal(signal.SIGCONT)
    eventually(lambda: lab.status()["face"] == "connected" and lab.shows("neu"))
    lab.face_program.kill()
    eventually(lambda: lab.status()["face"] == "disconnected")
    lab.face()
    eventually(lambda: lab.shows("neu"))


def test_the_greeting_smile_is_put_right(lab):
    lab.face(watched=False)
    lab.module()
    eventually(lambda: lab.status()["face"] == "connected")
    lab.watch_leds()
    eventually(lambda: lab.shows("hap"))
    eventually(lambda: lab.shows("neu"))


@pytest.fixture
def fresh_server_afterwards(private_yarp):
    yield
    private_yarp.server.kill()
    private_yarp.server.wait()
    private_yarp.server = private_yarp.start_server()


def test_the_name_server_restarts(fresh_server_afterwards, smiling, woman):
    lab = smiling
    lab.private.server.kill()
    lab.private.server.wait()
    lab.camera_program.kill()
    eventually(lambda: lab.shows("neu"))
    lab.private.server = lab.private.start_server()
    eventually(lab.status)
    time.sleep(1.5)
    assert lab.status()["face"] == "connected"
    lab.camera(woman["sad"])
    eventually(lambda: lab.shows("ang"))
    lab.module_program.kill()
    lab.module_program.wait()
    lab.module()
    lab.wait_for_frames()


def test_viewers_come_freeze_and_go(smiling):
    lab = smiling
    results = lab.network.open_message_input("/test/emotion:i")
    lab.network.connect("/emotionModule/emotion:o", "/test/emotion:i")
    viewer = lab.start("yarp", "read", "/viewer")
    for port in ("image:o", "emotion:o", "gaze:o"):
        eventually(lambda port=port: lab.network.connect(f"/emotionModule/{port}", "/viewer"))
    for fault in (signal.SIGSTOP, signal.SIGKILL):
        viewer.send_signal(fault)
        lab.wait_for_frames(45)
        frames = lab.status()["frames"]
        eventually(lambda frames=frames: dict(results.read(DEADLINE)[0])["frame"] > frames)


@pytest.mark.parametrize(
    ("how", "frozen"),
    [
        (signal.SIGTERM, None),
        (signal.SIGHUP, None),
        (signal.SIGINT, "camera_program"),
        ("quit", "camera_program"),
        (signal.SIGTERM, "face_program"),
        ("quit", "server"),
    ],
)
def test_it_ends_cleanly_with_a_neutral_face(smiling, how, frozen):
    lab = smiling
    asker = lab.network.open_command_output("/test/rpc:o")
    lab.network.connect("/test/rpc:o", "/emotionModule/rpc")
    peer = frozen and getattr(lab.private if frozen == "server" else lab, frozen)
    try:
        if peer:
            peer.send_signal(signal.SIGSTOP)
            time.sleep(0.6)
        asker.write(["quit"]) if how == "quit" else lab.module_program.send_signal(how)
        assert lab.module_program.wait(DEADLINE) == 0
    finally:
        if peer:
            peer.send_signal(signal.SIGCONT)
    eventually(lambda: lab.shows("neu"))
    assert frozen == "server" or not lab.network.address_of("/emotionModule/rpc")


def test_two_modules_side_by_side_and_a_name_that_is_taken(lab, woman):
    lab.camera(woman["sad"], "/icub/cam/right")
    lab.camera(woman["smiling"])
    lab.module()
    lab.module("--eye", "right", "--face", "none", name="/second")
    for name, label in (("/emotionModule", "positive"), ("/second", "negative")):
        eventually(
            lambda n=name, wanted=label: dict(lab.call("get", "emotion", name=n))["label"] == wanted
        )
    status, output = lab.finish(lab.program("run"))
    assert status == 1 and "another program has it" in output and lab.status()


def test_many_clients_at_once(smiling):
    commands = [
        ("status",),
        ("set", "linger", 1),
        ("dance",),
        ("reset",),
        ("set", "model", "paper"),
    ]
    with ThreadPoolExecutor(8) as clients:
        replies = list(clients.map(lambda command: smiling.call(*command), commands * 20))
    assert [reply[0] for reply in replies] == [["state", "running"], "ok", "fail", "ok", "ok"] * 20


def test_yarp_rpc_by_hand(lab):
    module = lab.module("--autostart", "false")
    typed = "status\nstart\nstatus\nset linger nan\nset eyelids true\nget eyelids\n"
    typed += "get all\nhelp\nquit\n"
    command = [find_program("yarp"), "rpc", "/emotionModule/rpc"]
    replies = subprocess.run(
        command, input=typed, text=True, capture_output=True, timeout=60
    ).stdout
    for expected in ("(state stopped)", "(state running)", "[fail]", "true", "  calibrate: "):
        assert expected in replies
    assert '(linger "1.2")' in replies and not re.search(r"\d{8}", replies)
    assert replies.count("[ok]") == 3 and module.wait(DEADLINE) == 0


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (("--model", "nothing.onnx"), "neither a file nor a shipped one"),
        (("--linger", "soon"), "must be a number"),
        (("--from", "nothing.ini"), "'nothing.ini' is neither a file"),
    ],
)
def test_a_bad_launch_gives_one_line(lab, flags, cause):
    status, output = lab.finish(lab.program("run", *flags))
    assert status == 1 and cause in output and len(output.splitlines()) == 1


def test_no_name_server_gives_one_line(lab, monkeypatch):
    monkeypatch.setenv("YARP_NAMESPACE", "/absent")
    (lab.private.folder / "_absent.conf").write_text("127.0.0.1 1 yarp\n")
    status, output = lab.finish(lab.program("run"))
    assert status == 1 and "no YARP name server" in output and len(output.splitlines()) == 1


def test_settings_come_from_the_context_and_flags_override_them(lab):
    context = lab.private.folder / "contexts" / "mine"
    context.mkdir(parents=True)
    (context / "emotionModule.ini").write_text("linger 2\nmin_face 40\nmapping moody\n")
    (context / "moody.yaml").write_text("positive: shy\nnegative: sad\nneutral: neu\n")
    lab.module("--context", "mine", "--min_face=50")
    assert [lab.call("get", key) for key in ("linger", "min_face")] == [[2.0], [50]]
    assert lab.call("set", "mapping", "paper") == lab.call("set", "mapping", "moody") == ["ok"]
