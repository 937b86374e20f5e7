"""Prefixes, clocks, carriers, takeovers and races, on real YARP."""

import os
import random
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest
from support import DEADLINE, ROOT, TRIES, eventually, missing

from emotion_module.config.settings import CARRIERS
from emotion_module.media.sources import open_source
from emotion_module.sim.face import SimEmotionInterface
from emotion_module.sim.stage import CAMERA_PORT, FACE_NAME


def test_a_face_that_is_given_up_never_keeps_its_smile(lab):
    lab.face()
    eventually(lambda: lab.shows("hap"))
    lab.module()
    lab.call("show", "hap")
    for _ in range(TRIES):
        lab.call("set", "face", "/icub/face/emotions/in")
        eventually(lambda: lab.status()["face"] == "connected" and lab.shows("hap"))
        lab.call("set", "face", "none")
        eventually(lambda: lab.status()["face"] == "disconnected")
        eventually(lambda: lab.shows("neu"))
        time.sleep(0.05)
        assert lab.shows("neu")


def test_a_signal_at_any_moment_of_start_up_ends_it(lab):
    start, rng = time.monotonic(), random.Random(0)
    first = lab.module()
    start_up = time.monotonic() - start
    first.terminate()
    for _ in range(TRIES):
        module = lab.program("run", "--name", "/starting")
        time.sleep(rng.uniform(0, start_up))
        module.terminate()
        status, output = lab.finish(module, DEADLINE)
        assert status in (0, -signal.SIGTERM) and "Traceback" not in output


def test_a_signal_while_the_name_server_is_asked_is_no_error(lab):
    code = (
        "from emotion_module.robot.yarp.bindings import require_yarp; require_yarp()\n"
        "import signal, yarp; from emotion_module.cli.program import program\n"
        "yarp.Network.exists = lambda *_: signal.raise_signal(signal.SIGTERM); program()"
    )
    assert lab.finish(lab.start(sys.executable, "-c", code, "run"), DEADLINE)[0] == 0


def test_a_module_that_ends_gives_up_every_name(lab):
    ports = ("image:i", "face:o", "emotion:o", "events:o", "image:o", "gaze:o", "rpc")
    for _ in range(TRIES):
        module = lab.module()
        module.terminate()
        assert module.wait(DEADLINE) == 0
        assert not [port for port in ports if lab.network.address_of(f"/emotionModule/{port}")]


def test_a_signal_ends_a_program_that_swallows_it():
    code = (
        "import signal, time; from emotion_module.core.signals import end_within;"
        "signal.signal(signal.SIGTERM, lambda *_: None); end_within(0.1, 7);"
        "signal.raise_signal(signal.SIGTERM); time.sleep(600)"
    )
    assert subprocess.run([sys.executable, "-c", code], timeout=DEADLINE).returncode == 7


def test_asking_whether_a_peer_lives_starts_no_shell_there(lab, tmp_path, monkeypatch):
    (tmp_path / "lsb_release").write_text(f"#!/bin/sh\ntouch {tmp_path}/started\n")
    (tmp_path / "lsb_release").chmod(0o755)
    monkeypatch.setenv("PATH", f"{tmp_path}{os.pathsep}{os.environ['PATH']}")
    lab.face(watched=False)
    assert lab.network.exists("/icub/face/emotions/in") and not (tmp_path / "started").exists()


@pytest.mark.parametrize("carrier", [name for name in CARRIERS if name != "mcast"])
def test_each_carrier_brings_frames_and_is_dropped(lab, woman, carrier):
    lab.camera(woman["smiling"])
    module = lab.module("--carrier", carrier)
    eventually(
        lambda: lab.alive(module) and dict(lab.call("get", "emotion"))["label"] == "positive"
    )
    lab.wait_for_frames()
    lab.call("set", "camera", "none")
    eventually(lambda: lab.status()["camera"] == "disconnected")


def test_a_prefix_and_a_renamed_port(lab, woman, monkeypatch, tmp_path):
    lab.face()
    monkeypatch.setenv("YARP_PORT_PREFIX", "/left")
    monkeypatch.setenv("YARP_RENAME_emotionModule_image_i", "/eye:i")
    lab.program("run")
    lab.camera(woman["sad"], "/icub/cam/left", known_as="/left/icub/cam/left")
    eventually(lambda: lab.shows("ang"))
    words = ("--subject", "a", "--seconds", 0.3)
    tools = [
        lab.program("record", tmp_path, *words, "--pause", 0, "--expressions", "sad", "--headless"),
        lab.program("experiment", tmp_path / "log.csv", *words, "--trials", 1, "--rest", 0.1),
    ]
    assert [lab.finish(tool)[0] for tool in tools] == [0, 0]
    assert lab.status("/left/emotionModule")["camera"] == "connected"
    assert lab.network.peers_of("/left/eye:i", "in") == ["/left/icub/cam/left"]
    assert lab.finish(lab.start(str(ROOT / "robot_scripts" / "stop.sh"))) == (0, "stopped\n")


def test_gazebos_names_on_a_clock_that_does_not_tick(lab, woman, monkeypatch):
    monkeypatch.setenv("YARP_CLOCK", "/clock")
    programs = [lab.program("face"), lab.camera(woman["sad"], "/icubSim/cam/right/rgbImage:o")]
    programs.append(lab.module("--robot", "icubSim", "--eye", "right"))
    lab.wait_for_frames()
    eventually(lambda: lab.network.exists("/emotionFace/image:o"))
    for program in programs:
        program.terminate()
    assert [program.wait(DEADLINE) for program in programs] == [0] * 3


def test_a_frozen_face_is_replaced_and_a_suspended_module_is_not(lab):
    first, module = lab.face(watched=False), lab.module()
    lab.call("show", "sad")
    eventually(lambda: lab.status()["face"] == "connected")
    first.send_signal(signal.SIGSTOP)
    for end in ("in", "out"):
        lab.finish(lab.start("yarp", "name", "unregister", f"{FACE_NAME}/{end}"))
    SimEmotionInterface(lab.network, FACE_NAME)  # the real one would be given its old address
    lab.watch_leds()
    eventually(lambda: lab.shows("sad"))
    module.send_signal(signal.SIGSTOP)
    status, output = lab.finish(lab.program("run"))
    module.send_signal(signal.SIGCONT)
    assert status == 1 and "another program has it" in output and lab.status()["show"] == "sad"


def test_record_and_experiment_beside_a_frozen_peer(lab, woman, tmp_path):
    camera, module = lab.camera(woman["smiling"]), lab.module()
    words = ("--subject", "a", "--seconds", 60)
    record = ("record", tmp_path, "--pause", 0, "--headless", *words)
    tools = [lab.program(*record), lab.program(*record)]
    tools.append(lab.program("experiment", tmp_path / "log.csv", *words))
    eventually(lambda: all("[1/" in lab.private.output(tool) for tool in tools))
    for peer in (camera, module):
        peer.send_signal(signal.SIGSTOP)
    for _ in range(3):
        tools[0].send_signal(signal.SIGINT)
        time.sleep(0.1)
    assert [tool.wait(DEADLINE) for tool in tools] == [130, 1, 1]
    assert not list(tmp_path.rglob("*.avi"))


def test_a_killed_replay_gives_the_camera_back(lab, woman, clip, tmp_path):
    (tmp_path / "labels.csv").write_text(f"file,label\n{clip},sad\n")
    lab.camera(woman["smiling"])
    lab.module()
    lab.wait_for_frames()
    replay = lab.program("experiment", tmp_path / "log.csv", "--replay", tmp_path)

    def cameras():
        return lab.network.peers_of("/emotionModule/image:i", "in")

    eventually(lambda: cameras() == [f"/emotionExperiment/{replay.pid}/image:o"])
    replay.kill()
    eventually(lambda: cameras() == [CAMERA_PORT])


def test_a_video_from_the_real_dumper(lab, woman, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    lab.camera(woman["smiling"])
    folder = tmp_path / "dump"
    dumper = lab.start("yarpdatadumper", "--dir", "dump", "--type", "video", "--name", "/dump")
    eventually(lambda: lab.network.connect(CAMERA_PORT, "/dump"))
    eventually(lambda: "items stored" in lab.private.output(dumper))
    dumper.terminate()
    dumper.wait(DEADLINE)
    frames = list(open_source(folder).frames)
    assert len(frames) == len((folder / "data.log").read_text().splitlines()) > 1
    assert frames[0][0].shape == woman["smiling"].shape


def test_run_needs_no_file_readers_and_nothing_that_windows_lacks(lab):
    code = (
        "import signal, sys; del signal.pthread_sigmask, signal.SIGCONT, signal.SIGHUP;"
        "sys.modules.update(av=None, PIL=None, pillow_heif=None); import emotion_module.__main__"
    )
    module = lab.start(sys.executable, "-c", code, "run")
    eventually(lambda: lab.alive(module) and lab.status())
    module.terminate()
    assert module.wait(DEADLINE) == 0


@pytest.mark.parametrize(
    ("version", "is_taken"), [("3.7.2", False), ("3.8.1", True), ("4.0.0", True)]
)
def test_cmake_takes_the_versions_that_labs_run(tmp_path, version, is_taken):
    if not shutil.which("cmake"):
        missing("yarp", "cmake is not installed")
    (tmp_path / "YARPConfigVersion.cmake").write_text(f'set(PACKAGE_VERSION "{version}")')
    macros = ("yarp_configure_external_installation", "yarp_install")
    (tmp_path / "YARPConfig.cmake").write_text("".join(f"macro({m})\nendmacro()\n" for m in macros))
    command = ["cmake", "-S", ROOT, "-B", tmp_path / "build", f"-DYARP_DIR={tmp_path}"]
    assert (subprocess.run(command, capture_output=True).returncode == 0) == is_taken


def test_the_scripts_deadline_needs_no_timeout_program(tmp_path):
    for name in ("sleep", "seq", "cat"):
        (tmp_path / name).symlink_to(shutil.which(name))
    script = f"source {Path(ROOT, 'robot_scripts', 'within.sh')}; "
    script += "echo in | within 20 cat; within 1 sleep 600 || echo ended"
    command = [shutil.which("bash"), "-c", script]
    output = subprocess.check_output(command, env={"PATH": str(tmp_path)}, timeout=DEADLINE)
    assert output == b"in\nended\n"
    assert not [p for p in (ROOT / "robot_scripts").iterdir() if "timeout " in p.read_text()]
