"""record, fine-tuning, evaluate, experiment and doctor, on real YARP."""

import signal

import pytest
from support import eventually

from emotion_module.datasets.folder import read_folder
from emotion_module.lab.trial_log import read_trials

TAKES = {"neutral": "01", "happiness": "03", "anger": "05"}


def test_from_recording_to_an_experiment(lab, cli, data, tmp_path):
    folder, model, log = tmp_path / "our lab", tmp_path / "ours.onnx", tmp_path / "trials.csv"
    for actor in ("02", "06"):
        for label, take in TAKES.items():
            source = data / "javanese" / f"{actor}-01-{take}_01.mp4"
            options = ("--expressions", label, "--repeats", 2, "--seconds", 0.8, "--pause", 0.2)
            assert (
                cli("record", folder, "--subject", f"Ana {actor}", "--source", source, *options)[0]
                == 0
            )
    assert len(read_folder(folder)) == 12

    status, output, _ = cli(
        "train", "finetune", "--data", folder, "--output", model, "--work", tmp_path
    )
    assert status == 0 and all(
        word in output for word in ("people held out (Ana", "before", "after")
    )

    lab.module("--model", model)
    status, output = lab.finish(lab.program("experiment", log, "--replay", folder, "--trials", 2))
    assert status == 0 and "overall" in output and "74.2%" in output
    trials = read_trials(log)
    assert len(trials) == 4 and sum(trial.asked == trial.answered for trial in trials) >= 3
    assert lab.call("get", "camera") == ["/{robot}/cam/{eye}"]


def test_recording_from_a_port_survives_an_interruption_and_never_overwrites(lab, woman, tmp_path):
    lab.camera(woman["smiling"])
    words = (
        "record",
        tmp_path,
        "--subject",
        "a",
        "--expressions",
        "happy",
        "--pause",
        0,
        "--seconds",
        0.5,
    )
    recorder = lab.program(*words, "--repeats", 100)
    eventually(lambda: "[2/100]" in lab.private.output(recorder))
    recorder.send_signal(signal.SIGINT)
    assert lab.finish(recorder)[0] == 130
    kept = {sample.name: sample.content.read_bytes() for sample in read_folder(tmp_path)}
    assert len(kept) == len(list((tmp_path / "a").iterdir())) >= 1
    assert lab.finish(lab.program(*words, "--repeats", 1))[0] == 0
    samples = read_folder(tmp_path)
    assert [sample.content.read_bytes() for sample in samples[:-1]] == list(kept.values())
    assert len(list(samples[-1].open().frames)) == pytest.approx(15, abs=5)


def test_a_live_experiment_resumes(lab, woman, tmp_path):
    lab.camera(woman["smiling"])
    lab.module()
    words = ("experiment", tmp_path / "log.csv", "--subject", "a", "--rest", 0.2, "--seconds", 0.3)
    for trials in (1, 3):
        status, output = lab.finish(lab.program(*words, "--trials", trials))
    assert status == 0 and "[1/3]" not in output and "33.3%" in output
    assert [trial.trial for trial in read_trials(tmp_path / "log.csv")] == ["1", "2", "3"]


def test_doctor_says_how_to_mend_each_failure(lab, woman):
    status, output = lab.finish(lab.program("doctor", "--robot", "absent"))
    assert status == 1 and "Start the camera" in output and "run 'emotionInterface" in output
    assert "/absent/cam/left or /absent/cam/left/rgbImage:o;" in output
    dark, empty = lab.camera(woman["sad"] * 0), lab.face("nothing.ini", watched=False)
    status, output = lab.finish(lab.program("doctor"))
    assert status == 1 and "light the room" in output and "has not loaded its expressions" in output
    for program in (dark, empty):
        program.kill()
        program.wait()
    lab.camera(woman["sad"])
    lab.face()
    status, output = lab.finish(lab.program("doctor"))
    assert status == 0 and "640x360" in output and output.count("ok ") == 5


def test_a_camera_that_is_frozen_for_long_keeps_its_name_and_doctor_says_so(lab, woman):
    lab.camera(woman["sad"]).send_signal(signal.SIGSTOP)
    assert all(lab.network.is_taken("/icub/cam/left") for _ in range(5))  # fills its queue
    status, output = lab.finish(lab.program("doctor", "--face", "none"))
    assert status == 1 and "/icub/cam/left is frozen" in output
