"""The files in app/ and robot_scripts/, against the code and against YARP's own tools."""

import os
import shlex
import subprocess
import sys
from xml.etree import ElementTree

import numpy as np
import pytest
from support import ROOT, changes, eventually

from emotion_module.cli import camera, face, run
from emotion_module.cli.options import Parser, settings_from
from emotion_module.cli.program import GRACE_SECONDS
from emotion_module.config.settings import FIELDS, Settings
from emotion_module.display.led_codes import CLASSIC, LedState
from emotion_module.display.robot_face import draw_robot_face
from emotion_module.robot.peers import peer_names
from emotion_module.sim.harness import Harness
from emotion_module.sim.network import SimNetwork
from emotion_module.sim.private_yarp import find_program

APPLICATIONS = sorted((ROOT / "app" / "scripts").glob("*.xml"))
SIMULATORS_OWN = {"/icubSim/face/raw/in"}


@pytest.fixture(scope="module")
def module_ports():
    with Harness(Settings()) as stage:
        return {name for name in stage.network.ports if name.startswith("/emotionModule/")}


def parse(command, words):
    parser = Parser("test", "")
    command.add_arguments(parser)
    return parser.parse_words(words)


def watch_virtual_face(lab, *expressions):
    view = lab.network.open_image_input("/test/view:i")
    eventually(lambda: lab.network.connect("/emotionFace/image:o", "/test/view:i"))
    for expression in expressions:
        drawn = draw_robot_face(LedState(*(int(code[1:], 16) for code in CLASSIC[expression][:3])))
        eventually(lambda d=drawn: (frame := view.read(1)) and np.array_equal(frame.image, d))


def test_the_manifest_has_the_real_ports_and_settings(module_ports):
    manifest = ElementTree.parse(ROOT / "app" / "modules" / "emotion-module.xml")
    assert {port.text for port in manifest.iter("port")} == module_ports
    params = {param.text: param for param in manifest.iter("param")}
    assert list(params) == ["context", "from", *FIELDS]
    assert Settings().changed({key: params[key].get("default") for key in FIELDS}) == Settings()
    assert all(params[key].get("desc") == field.description for key, field in FIELDS.items())


@pytest.mark.parametrize("path", APPLICATIONS, ids=lambda path: path.stem)
def test_an_application_uses_real_flags_and_ports(path, module_ports):
    application, ports = ElementTree.parse(path), module_ports | SIMULATORS_OWN
    for module in application.iter("module"):
        words = shlex.split(module.findtext("parameters"))
        if module.findtext("name") != "emotion-module":
            assert "gazebo" not in path.stem or module.findtext("environment") == "YARP_CLOCK="
            if module.findtext("name") == "emotionInterface":
                assert float(module.findtext("ensure/wait[@when='stop']")) > GRACE_SECONDS
            name = words[words.index("--name") + 1]
            ports |= (
                {name} if module.findtext("name") == "yarpview" else {f"{name}/in", f"{name}/out"}
            )
        elif words[0] == "run":
            settings = settings_from(parse(run, words[1:]))
        elif words[0] == "face":
            ports |= {f"{parse(face, words[1:]).name}/{end}" for end in ("raw:i", "image:o")}
        else:
            ports |= {parse(camera, words[1:]).name}
    routes = {(c.findtext("from"), c.findtext("to")) for c in application.iter("connection")}
    cameras, faces = (peer_names(SimNetwork(), settings, key) for key in ("camera", "face"))
    own = {(camera, settings.port("image:i")) for camera in cameras}
    own |= {(settings.port("face:o"), face) for face in faces}
    assert len(own & routes) == 2 and {end for route in routes - own for end in route} <= ports
    assert "gaze" not in str(routes)
    for connection in application.iter("connection"):
        if connection.findtext("from").endswith("/emotions/out"):
            assert connection.findtext("protocol") == "fast_tcp"


def test_a_video_through_yarpdev_leaves_emotion_interface_as_raw_codes(lab, clip):
    lab.face()
    lab.module()
    eventually(lambda: lab.shows("neu"))
    options = ("--movie", clip, "--period", 0.02, "--name", "/icub/cam/left")
    lab.start("yarpdev", "--device", "openCVGrabber", *options)
    eventually(lambda: lab.shows("ang"))
    eventually(lambda: lab.shows("hap"))


def test_cmake_installs_and_yarpmanager_runs_the_laptop_application(
    lab, clip, tmp_path, monkeypatch
):
    prefix, cmake = tmp_path / "prefix", find_program("cmake")
    options = [f"-DCMAKE_INSTALL_PREFIX={prefix}", f"-DCMAKE_PREFIX_PATH={sys.prefix}"]
    subprocess.run([cmake, "-S", ROOT, "-B", tmp_path / "build", *options], check=True)
    subprocess.run([cmake, "--install", tmp_path / "build"], check=True)
    share = prefix / "share" / "emotion-module"
    assert (share / "modules" / "emotion-module.xml").is_file()
    with (share / "contexts" / "emotionModule" / "emotionModule.ini").open("a") as ini:
        ini.write("linger 2.5\n")
    monkeypatch.setenv("YARP_DATA_DIRS", f"{share}{os.pathsep}{os.environ['YARP_DATA_DIRS']}")
    monkeypatch.setenv("QT_QPA_PLATFORM", "offscreen")
    monkeypatch.setenv("QT_QUICK_BACKEND", "software")
    application = share / "applications" / "emotionModule_laptop.xml"
    routes = [
        [connection.findtext(key) for key in ("from", "to", "protocol")]
        for connection in ElementTree.parse(application).iter("connection")
    ]
    command = [find_program("yarpmanager-console"), "--application", application, "--silent"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, text=True, cwd=tmp_path) as console:
        try:
            print("run", file=console.stdin, flush=True)
            for number, route in enumerate(routes):
                eventually(lambda route=route: all(map(lab.network.exists, route[:2])))
                print(f"connect {number}", file=console.stdin, flush=True)
                eventually(lambda route=route: lab.network.is_connected(*route))
            assert lab.call("get", "linger") == [2.5]
            watch_virtual_face(lab, "hap", "ang")  # emotionInterface's greeting, and her frown
            print("stop", file=console.stdin, flush=True)
            ends = [end for route in routes for end in route[:2]]
            eventually(lambda: not any(map(lab.network.is_taken, ends)))
        finally:  # what is left running would hold port numbers that later tests are given
            console.communicate("kill\nexit\n", timeout=120)


@pytest.mark.parametrize(
    ("head", "ini"), [("classic", "emotions.ini"), ("rfe", "emotions_rfe.ini")]
)
def test_the_virtual_face_answers_a_camera_under_gazebos_name(lab, woman, head, ini):
    gazebo = "/icubSim/cam/left/rgbImage:o"
    lab.face(ini, watched=False)
    lab.camera(woman["sad"], gazebo)
    virtual = lab.program("face", "--head", head)
    lab.module("--camera", gazebo)
    eventually(
        lambda: lab.network.connect("/icub/face/emotions/out", "/emotionFace/raw:i", "fast_tcp")
    )
    watch_virtual_face(lab, "ang")
    virtual.terminate()
    assert lab.finish(virtual)[0] == 0


def test_the_operators_scripts(lab):
    def script(name, *arguments):
        return lab.finish(lab.start(str(ROOT / "robot_scripts" / name), *arguments))

    assert script("check_leds.sh")[0] == script("stop.sh", "/op")[0] == 1
    lab.face()
    eventually(lambda: lab.shows("hap"))
    status, output = script("check_leds.sh", "/icub/face/emotions/in", 0)
    assert status == 0 and output.count("showing") == 5
    eventually(lambda: lab.shows("neu"))
    assert script("start.sh", "--name", "/op", "--linger", "soon")[0] == 1
    try:
        assert (
            script("start.sh", "--name", "/op")[0] == 0 and lab.status("/op")["state"] == "running"
        )
    finally:
        assert script("stop.sh", "/op") == (0, "stopped\n")


def test_the_demo_on_real_yarp_reads_the_clip_and_cleans_up(lab, clip, tmp_path, monkeypatch):
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    status, output = lab.finish(lab.program("demo", "--headless"))
    shown = changes([line.split()[2] for line in output.splitlines()])
    assert status == 0 and changes([e for e in shown if e != "neu"]) == ["ang", "hap"]
    assert not list(tmp_path.glob("emotion-module-*"))


def test_the_example_client(lab, woman):
    lab.module()
    client = lab.start(sys.executable, ROOT / "examples" / "greet_smiles.py")
    eventually(lambda: lab.network.is_connected("/emotionModule/events:o", "/greeter/events:i"))
    lab.call("set", "response", "still")
    lab.camera(woman["smiling"])
    eventually(lambda: "Hello, person 1!" in lab.private.output(client))
    for command in (("show", "hap"), ("show", "auto"), ("stop",), ("start",)) * 2:
        lab.call(*command)
        lab.wait_for_frames(0 if command == ("stop",) else 10)
    assert lab.private.output(client).count("Hello") == 1
