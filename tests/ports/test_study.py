"""A study over RPC alone, on the simulated ports and on real YARP."""

import json
import resource
import signal
import time
from hashlib import sha256

import pytest
from camera import SimulatedCamera
from support import BROAD_SMILERS, changes, eventually, stage_for, table

from emotion_module.config.resolver import shipped_model
from emotion_module.config.settings import Settings
from emotion_module.robot.ports import FAIL, OK

FPS = 15
# Seconds at rest, smiling, at rest and out of view.
REST, SMILE, AFTER, AWAY = 1.4, 1.6, 1.4, 0.6
LENGTH = REST + SMILE + AFTER + AWAY


def pause(_):
    time.sleep(0.001)


class Study:
    def __init__(self, stage, london):
        self.stage, self.call, self.time, camera = stage, stage.call, 0.0, SimulatedCamera(320, 240)
        self.people = [
            [camera.shoot([camera.swaying(picture, 0)]) for picture in london[index]]
            for index in BROAD_SMILERS[:2]
        ]
        self.events = self.reader("events:o")

    def reader(self, port):
        reader = self.stage.network.open_message_input(f"/study/{port}")
        assert self.stage.network.connect(f"/emotionModule/{port}", f"/study/{port}")
        return reader

    def show(self, frame, seconds):
        """Each frame waits for the last one's result, so a busy machine drops none."""
        for _ in range(round(seconds * FPS)):
            self.time += 1 / FPS
            eventually(self.camera_is_free, pause)
            self.stage.show(frame, self.time)
            eventually(lambda: dict(self.call("status"))["frames"] >= round(self.time * FPS), pause)

    def camera_is_free(self):
        """YARP skips a frame while the thread that sent the last has yet to say that it is done."""
        return not (hasattr(self.stage.camera, "port") and self.stage.camera.port.isWriting())

    def session(self, name, condition, who):
        verdict, folder = self.call("session", "start", name, condition)
        rest, smile = self.people[who]
        self.show(rest, REST)
        assert verdict == OK and self.call("mark", "a", "joke", 2) == [OK]
        for frame, seconds in ((smile, SMILE), (rest, AFTER), (rest * 0, AWAY)):
            self.show(frame, seconds)
        assert self.call("session", "stop") == [OK, folder]
        self.show(rest * 0, 1)
        return folder

    def events_until(self, *kinds):
        events = []
        while not set(kinds) <= {event["event"] for event in events}:
            events.append(dict(eventually(lambda: self.events.read(0), self.stage.wait)[0]))
        return events


@pytest.fixture(params=("simulated", "yarp"))
def study(request, london, tmp_path):
    with stage_for(request, Settings(log_folder=tmp_path / "logs")) as stage:
        study = Study(stage, london)
        study.show(study.people[0][0] * 0, 0.2)
        yield study


def test_two_people_in_each_condition(study, cli, tmp_path):
    plan = [("P1", "live", 0), ("P2", "live", 1), ("P3", "still", 0), ("P4", "still", 1)]
    plan += [("P5", "delayed", 0), ("P6", "yoked", 1)]
    assert study.call("set", "delay", 1) == [OK]
    for name, response, who in plan:
        assert response != "yoked" or study.call("set", "yoke", "p5") == [OK]
        assert study.call("set", "response", response) == [OK]
        study.session(name, response, who)
    assert cli("report", tmp_path / "logs", "--output", tmp_path / "report")[0] == 0
    rows = {row["participant"]: row for row in table(tmp_path / "report" / "summary.csv")}
    for name, response, _ in plan:
        row = rows[name]
        seconds = {
            key: float(row[key]) * float(row["seconds"])
            for key in ("seen", "positive", "negative", "robot_smiling")
        }
        robot = 0 if response == "still" else SMILE
        wanted = {"seen": LENGTH - AWAY, "positive": SMILE, "negative": 0, "robot_smiling": robot}
        assert seconds == pytest.approx(wanted, abs=0.4)
        assert (row["condition"], row["response"], row["smiles"]) == (response, response, "1")
    assert rows["P3"]["robot_delay"] == "" and rows["P3"]["robot_smiling"] == "0.0"
    delays = [float(rows[name]["robot_delay"]) for name in ("P1", "P5", "P6")]
    assert delays == pytest.approx([0.2, 1.2, 1.2], abs=0.25)

    folder = tmp_path / "logs" / rows["P1"]["session"]
    about, events = json.loads((folder / "session.json").read_text()), table(folder / "events.csv")
    assert about["sha256"]["model"] == sha256(shipped_model("default").read_bytes()).hexdigest()
    assert about["settings"]["delay"] == 1 and about["version"] == 1
    assert [e["text"] for e in events if e["event"] == "mark"] == ["a joke 2"]
    frames = table(folder / "frames.csv")
    assert len(frames) == round(LENGTH * FPS) and len(list(folder.iterdir())) == 3
    assert abs(float(frames[9]["wall_time"]) - time.time()) < 3600
    assert float(frames[9]["camera_time"]) == pytest.approx(13 / FPS, abs=1e-4)


def test_an_operator_and_a_camera_that_falls_silent(study):
    (rest, smile), commands = study.people[0], study.reader("face:o")
    assert study.call("set", "memory", 0) == [OK] and study.call("session", "start", 7)[0] == OK
    assert study.call("session", "start", 8)[0] == FAIL
    study.show(rest, REST)
    study.show(smile, 1)
    frame_time = study.events_until("expression")[-1]["time"] + 1 / FPS
    while (command := eventually(lambda: commands.read(0)))[0][2] != "hap":
        pass
    assert command[1].time == pytest.approx(frame_time, abs=0.1)
    assert study.call("show", "SAD") == study.call("attend", 1) == [OK]
    assert dict(study.call("get", "emotion"))["expression"] == "sad"
    events = [list(event.values())[:2] for event in study.events_until("left", "camera")]
    assert ["left", 1] in events and ["camera", "silent"] in events
    assert study.call("show", "auto") == [OK]
    study.show(rest, 0.5)
    assert study.events_until("arrived")[-1]["id"] == 1
    status = dict(study.call("status"))
    assert [status[key] for key in ("participant", "attend", "log")] == [1, 1, "writing"]


def test_a_frozen_reader_costs_the_others_no_event(lab):
    module = lab.module()
    frozen, events = lab.start("yarp", "read", "/frozen"), lab.network.open_message_input("/quick")
    for reader in ("/frozen", "/quick"):
        eventually(lambda r=reader: lab.network.connect("/emotionModule/events:o", r))
    frozen.send_signal(signal.SIGSTOP)
    asker = lab.network.open_command_output("/asker")
    lab.network.connect("/asker", "/emotionModule/rpc")
    for number in range(300):
        asker.write(["mark", number])
    assert [dict(events.read(30)[0])["text"] for _ in range(300)] == list(map(str, range(300)))
    frozen.send_signal(signal.SIGCONT)
    eventually(lambda: lab.call("mark", "awake") and "awake" in lab.private.output(frozen))
    frozen.send_signal(signal.SIGSTOP)
    lab.call("mark", "last")
    module.terminate()
    assert lab.finish(module)[0] == 0


@pytest.mark.parametrize("how", (signal.SIGKILL, signal.SIGTERM))
def test_a_session_outlives_its_module(lab, woman, cli, tmp_path, how):
    lab.camera(woman["smiling"])
    module = lab.module("--log_folder", tmp_path)
    lab.call("session", "start", "P1")
    (log,) = tmp_path.glob("*/frames.csv")
    eventually(lambda: log.read_text().count("\n") > 20)
    module.send_signal(how)
    module.wait()
    assert cli("report", tmp_path, "--output", tmp_path / "out")[0] == 0
    (row,) = table(tmp_path / "out" / "summary.csv")
    assert float(row["positive"]) > 0 and row["complete"] == str(int(how == signal.SIGTERM))


def test_a_full_disk_stops_nothing_and_loses_nothing(lab, woman, tmp_path):
    lab.camera(woman["smiling"])
    module = lab.module("--log_folder", tmp_path)
    lab.call("session", "start", "P1")
    (log,) = tmp_path.glob("*/frames.csv")
    unlimited = resource.RLIM_INFINITY
    resource.prlimit(module.pid, resource.RLIMIT_FSIZE, (log.stat().st_size + 4000, unlimited))
    eventually(lambda: "too large" in lab.status()["log"])
    lab.wait_for_frames(20)
    verdict, reason = lab.call("session", "stop")
    assert verdict == FAIL and "too large" in reason
    resource.prlimit(module.pid, resource.RLIMIT_FSIZE, (unlimited, unlimited))
    eventually(lambda: lab.status()["log"] == "idle")
    numbers = changes([int(row["frame"]) for row in table(log)])
    assert numbers == list(range(len(numbers))) and len(numbers) > 40
    assert table(log.with_name("events.csv"))[-1]["state"] == "stopped"
