"""One set of tests for the simulated ports and for real YARP, so that they cannot drift apart."""

import numpy as np
import pytest
from support import eventually, stage_for

from emotion_module.config.settings import FIELDS, Settings
from emotion_module.display.led_codes import CLASSIC
from emotion_module.errors import UserError
from emotion_module.robot.messages import attended_face
from emotion_module.robot.ports import FAIL, OK, Stamp, Vocab


class Scene:
    def __init__(self, stage):
        self.stage, self.network, self.call = stage, stage.network, stage.call
        self.codes, self.time = [], 100.0

    def show(self, frame):
        self.time += 1 / 30
        self.stage.show(frame, self.time)

    def until(self, condition, frame=None):
        def shown():
            if frame is not None:
                self.show(frame)
            return condition()

        return eventually(shown, self.stage.wait)

    def shows(self, expression):
        while received := self.stage.codes.read(0):
            self.codes += received[0]
        lit = {code[0]: code for code in self.codes}
        return tuple(map(lit.get, "LRM")) == CLASSIC[expression][:3]

    def until_it_shows(self, expression, frame=None):
        self.until(lambda: self.shows(expression), frame)

    def status(self):
        return dict(self.call("status"))

    def settings(self):
        settings = {key: self.call("get", key)[0] for key in FIELDS}
        assert settings.items() <= dict(self.call("get", "all")).items()
        return settings


@pytest.fixture(scope="module", params=("simulated", "yarp"))
def running(request):
    with stage_for(request, Settings()) as stage:
        scene = Scene(stage)
        scene.until(lambda: scene.shows("neu"))
        stage.wait(1.5)  # emotionInterface's greeting
        yield scene


@pytest.fixture
def scene(running):
    assert running.call("start") == running.call("reset") == [OK]
    running.until_it_shows("neu")
    while running.stage.results.read(0):
        pass
    del running.codes[:-3]
    return running


def test_messages_keep_their_types_order_and_envelope(scene):
    network = scene.network
    sender, reader = network.open_command_output("/a"), network.open_message_input("/b")
    assert network.connect("/a", "/b") and network.is_connected("/a", "/b")
    message = [1, 2**40, -0.5, 'é (a) "b"', "007", Vocab("ok"), [["k", []]]]
    sender.write(message)
    sender.write(["second"])
    first, second = (scene.until(lambda: reader.read(0))[0] for _ in range(2))
    assert (first, second) == (message, ["second"])
    assert list(map(type, first)) == list(map(type, message))
    with pytest.raises(UserError, match="another program has it"):
        network.open_message_input("/b")
    reader.close()
    scene.until(lambda: sender.write(["anyone?"]) or sender.connections == 0)
    assert not network.connect("/a", "/b") and network.call("/b", ["x"]) is None
    sender.close()


def test_an_image_port_gives_only_the_newest_frame(scene):
    network = scene.network
    camera, reader = network.open_image_output("/c"), network.open_image_input("/d")
    network.connect("/c", "/d")
    images = np.random.default_rng(0).integers(0, 255, (3, 9, 322, 3), np.uint8)
    for number, image in enumerate(images):
        before = reader.last_arrival
        scene.stage.wait(0.1)
        camera.write(image, Stamp(number, 5.5))
        scene.until(lambda before=before: reader.last_arrival != before)
    frame = reader.read(1)
    assert np.array_equal(frame.image, images[2])
    assert (frame.stamp, frame.sender, reader.dropped, reader.read(0)) == ((2, 5.5), "/c", 2, None)
    camera.close()
    reader.close()


def test_the_robot_answers_with_mouth_and_brows_only(scene, woman):
    scene.until_it_shows("ang", woman["sad"])
    scene.until_it_shows("hap", woman["smiling"])
    scene.until_it_shows("neu", woman["sad"] * 0)
    assert not [code for code in scene.codes[3:] if code.startswith("S")]


def test_eyelids_are_an_option(scene, woman):
    assert scene.call("set", "eyelids", "true") == [OK]
    scene.until(lambda: scene.shows("hap") and "S70" in scene.codes, woman["smiling"])
    scene.until(lambda: scene.shows("neu") and "S38" in scene.codes, woman["sad"] * 0)
    scene.call("set", "eyelids", "false")
    scene.stage.wait(1.5)  # the greeting


def test_results_come_under_the_frames_own_envelope(scene, woman):
    start = scene.time
    message, stamp = scene.until(lambda: scene.stage.results.read(0), woman["smiling"])
    record, face = dict(message), attended_face(message)
    assert list(record)[:6] == ["source", "frame", "time", "attended", "expression", "faces"]
    assert (record["source"], record["expression"]) == ("/icub/cam/left", "hap")
    assert face["label"] == "positive" and len(face["box"]) == 4
    assert sum(dict(face["emotions"]).values()) == pytest.approx(1, abs=0.001)
    assert start < stamp.time <= scene.time + 1e-4


def test_stop_shows_neutral_and_start_resumes(scene, woman):
    scene.until_it_shows("hap", woman["smiling"])
    assert scene.call("stop") == [OK]
    frames = scene.status()["frames"]
    scene.until_it_shows("neu", woman["smiling"])
    assert (scene.status()["state"], scene.status()["frames"]) == ("stopped", frames)
    assert scene.call("start") == [OK]
    scene.until_it_shows("hap", woman["smiling"])


def test_status_and_a_silent_camera(scene, woman):
    scene.until(lambda: scene.status()["fps"] > 0 and scene.shows("hap"), woman["smiling"])
    status = scene.status()
    released = ["state", "frames", "dropped", "fps", "latency_ms", "faces", "camera", "face"]
    assert list(status)[:8] == released
    assert (status["faces"], status["camera"], status["face"]) == (1, "connected", "connected")
    assert dict(scene.call("get", "emotion"))["label"] == "positive"
    scene.until_it_shows("neu")
    assert (scene.status()["faces"], scene.status()["camera"]) == (0, "silent")
    assert dict(scene.call("get", "emotion"))["label"] == "none"


def test_a_lost_command_is_sent_again(scene):
    assert scene.network.call("/icub/face/emotions/in", ["set", "mou", "sad"]) == [OK]
    scene.until(lambda: scene.shows("neu") and "M38" in scene.codes)


def test_a_face_that_is_given_up_is_left_neutral(scene, woman):
    scene.until_it_shows("hap", woman["smiling"])
    scene.call("set", "face", "none")
    scene.until(
        lambda: scene.status()["face"] == "disconnected" and scene.shows("neu"), woman["smiling"]
    )
    scene.call("set", "face", Settings().face)
    scene.until_it_shows("hap", woman["smiling"])


def test_calibrate_and_reset(scene, woman):
    assert scene.call("calibrate") == [FAIL, "no face is in view"]
    scene.until_it_shows("ang", woman["sad"])
    assert scene.call("calibrate") == [OK]
    scene.until_it_shows("neu", woman["sad"])
    assert scene.call("reset") == [OK]
    scene.until_it_shows("ang", woman["sad"])


def test_the_recogniser_and_mapping_change_while_running(scene, woman):
    def units():
        return dict(dict(scene.call("get", "emotion")).get("action_units", []))

    assert scene.call("set", "mapping", "mirror") == [OK]
    scene.until_it_shows("sad", woman["sad"])
    assert scene.call("set", "recognizer", "facs") == [OK]
    scene.until(lambda: units().get("AU12", 0) > 0.3, woman["smiling"])
    assert scene.call("set", "gain_AU12", 0) == [OK] and scene.call("get", "gain_au12") == [0.0]
    scene.until(lambda: units().get("AU12", 1) < 0.001, woman["smiling"])
    for key, value in (("gain_AU12", 1), ("recognizer", "cccnn"), ("mapping", "paper.yaml")):
        assert scene.call("set", key, value) == [OK]


def test_the_view_and_gaze_ports(scene, woman):
    network = scene.network
    view, gaze = network.open_image_input("/view"), network.open_message_input("/gaze")
    network.connect("/emotionModule/image:o", "/view")
    network.connect("/emotionModule/gaze:o", "/gaze")
    image = scene.until(lambda: view.read(0), woman["smiling"]).image
    assert image.shape == woman["smiling"].shape and 0 < (image != woman["smiling"]).mean() < 0.2
    (eye, u, _, depth), _ = scene.until(lambda: gaze.read(0), woman["smiling"])
    assert eye == "left" and 320 < u < 500 and isinstance(depth, float)
    view.close()
    gaze.close()


BAD_COMMANDS = [
    *([], ["dance"], [5], [["status"]], ["status", "now"], ["get"], ["get", "nothing"]),
    ["set", "carrier", "tpc"],
    *(["set", "linger"], ["set", "linger", 99], ["set", "linger", float("nan")]),
    *(["set", "linger", "soon"], ["set", "linger", [1]], ["set", 4, 4], ["set", "name", "/x"]),
    *(["set", "model", "/etc/passwd"], ["set", "mapping", "../../environment.yml"]),
    *(["set", "mapping", "action_units"], ["set", "units", "paper"], ["set", "folder", "/"]),
    *(["set", "model", "x" * 10**6], ["x" * 10**6], ["set"] * 10**4, ["set", "robot", "a\nb"]),
    *(["session", "start", "P1"], ["session", "stop"], ["session", "pause"], ["session", []]),
    *(["mark"], ["mark", ""], ["mark", ["a"]], ["mark", "x" * 1001], ["show", "happy"]),
    *(["attend", 10**6], ["attend", -1], ["attend", 0], ["attend", "ann"], ["attend", "9" * 999]),
    *(["set", "response", "yoked"], ["set", "yoke", "/tmp"], ["set", "log_folder", "/tmp"]),
]


def test_a_bad_command_fails_with_a_reason_and_changes_nothing(scene):
    before = scene.settings()
    for command in BAD_COMMANDS:
        verdict, reason = scene.call(*command)
        assert verdict == FAIL and 10 < len(reason) < 1000 and "internal" not in reason
    assert scene.settings() == before and scene.status()["state"] == "running"


def test_a_result_has_the_events_since_the_last_frame(scene, woman):
    scene.until_it_shows("hap", woman["smiling"])
    assert scene.call("stop") == scene.call("start") == [OK]
    events = []

    def has_arrived_again():
        while received := scene.stage.results.read(0):
            events.extend(dict(event)["event"] for event in dict(received[0])["events"])
        return "left" in events and "arrived" in events[events.index("left") :]

    scene.until(has_arrived_again, woman["smiling"])
