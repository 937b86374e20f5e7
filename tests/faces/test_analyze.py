"""`analyze`, `demo` on simulated ports, and the Python interface."""

import csv
import os
import resource
import signal
import subprocess
import sys

import numpy as np
import pytest
from support import ROOT, changes, film, records, table, write_image, write_video

from emotion_module import Pipeline
from emotion_module.config.resolver import MODELS
from emotion_module.errors import UserError
from emotion_module.labels import ACTION_UNITS, EMOTIONS
from emotion_module.media.sources import open_source


@pytest.fixture
def photo(woman, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_image(tmp_path / "=smile é.png", woman["smiling"])
    return "=smile é.png"


@pytest.fixture
def video(woman, tmp_path):
    return write_video(tmp_path / "sad.avi", [woman["sad"]] * 20, fps=10)


def test_one_json_line_a_frame_and_each_source_starts_clean(cli, photo, video):
    status, output, _ = cli("analyze", photo, video, video)
    still, *frames = records(output)
    assert status == 0 and frames[:20] == frames[20:]
    assert (still["source"], still["expression"], still["attended"]) == (photo, "hap", 1)
    assert list(still["faces"][0]["emotions"]) == list(EMOTIONS)
    assert (frames[12]["frame"], frames[12]["time"], frames[12]["expression"]) == (12, 1.2, "ang")


def test_csv_video_and_plot(cli, photo, video, tmp_path):
    flags = ("--output", "r.csv", "--video", "r.mp4", "--plot", "r.png", "--recognizer=facs")
    assert cli("analyze", photo, video, *flags)[:2] == (0, "")
    rows = list(csv.DictReader((tmp_path / "r.csv").read_text().splitlines()))
    assert len(rows) == len(list(open_source("r.mp4").frames)) == 21
    assert rows[0]["source"] == f"'{photo}" and float(rows[0]["AU12"]) > 0.3
    assert open_source("r.png").is_still


@pytest.mark.parametrize("recognizer", ("facs", "both"))
def test_units_and_landmarks(cli, photo, recognizer):
    (face,) = records(cli("analyze", photo, "--recognizer", recognizer)[1])[0]["faces"]
    assert list(face["action_units"]) == list(ACTION_UNITS)
    assert np.shape(face["landmarks"]) == (75, 2) and face["label"] == "positive"


@pytest.mark.parametrize("flags", ((), ("--cropped",)))
def test_an_image_that_is_a_face_crop(cli, woman, tmp_path, flags):
    x, y, width, height = Pipeline().process_still(woman["smiling"]).faces[0].box
    write_image(tmp_path / "crop.png", woman["smiling"][y : y + height, x : x + width])
    (record,) = records(cli("analyze", *flags, tmp_path / "crop.png", "--model", "paper")[1])
    assert record["expression"] == "hap" and "emotions" not in record["faces"][0]


def test_a_bad_source_does_not_stop_the_others(cli, photo, tmp_path):
    (tmp_path / "bad.mp4").write_text("not a video")
    (tmp_path / "empty.png").touch()
    status, output, messages = cli("analyze", "bad.mp4", "gone.png", "empty.png", photo)
    assert status == 1 and [record["source"] for record in records(output)] == [photo]
    assert len(messages.splitlines()) == 3


def test_a_run_with_a_failed_source_keeps_the_earlier_result(cli, photo, tmp_path):
    (tmp_path / "r.jsonl").write_text("earlier")
    assert cli("analyze", "typo.mp4", photo, "--output", "r.jsonl")[0] == 1
    assert len(records((tmp_path / "r.jsonl").read_text())) == 1
    assert (tmp_path / "r.earlier-1.jsonl").read_text() == "earlier"


def test_the_frames_of_a_folder_are_named(cli, photo):
    assert records(cli("analyze", ".", "--cropped")[1])[0]["file"] == photo


def test_existing_files_stay_whole(cli, photo, video, tmp_path):
    (tmp_path / "old.jsonl").write_text("earlier")
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    (tmp_path / "link.avi").symlink_to(video)
    for words, cause in (
        (("gone.mp4", "--output", "old.jsonl"), "does not exist"),
        ((video, "--video", "link.avi"), "also an input"),
        ((".", "--plot", photo), "also an input"),
        ((photo, "--output", "r.txt"), "must end in"),
    ):
        status, _, messages = cli("analyze", *words)
        assert status == 1 and cause in messages
    assert {p: p.read_bytes() for p in tmp_path.iterdir() if not p.is_symlink()} == before


@pytest.mark.parametrize(("flag", "name"), (("--output", "r.jsonl"), ("--video", "r.mp4")))
def test_a_full_disk(video, tmp_path, flag, name):
    def limit_file_size():
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (2000, 2000))

    (tmp_path / name).write_text("earlier")
    command = [
        sys.executable,
        "-B",
        "-m",
        "emotion_module",
        "analyze",
        video,
        flag,
        tmp_path / name,
    ]
    done = subprocess.run(command, capture_output=True, text=True, preexec_fn=limit_file_size)
    assert done.returncode == 1 and len(done.stderr.splitlines()) == 1 and name in done.stderr
    assert (tmp_path / name).read_text() == "earlier" and len(list(tmp_path.iterdir())) == 2


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda content: content[:5000], "damaged or is not an ONNX"),
        (lambda content: b"", "damaged or is not an ONNX"),
        (lambda content: content.replace(b"emotion_module", b"someone_else's"), "was not made by"),
        (
            lambda content: content.replace(b'"format_version": 1', b'"format_version": 9'),
            "version 9",
        ),
        (lambda content: content.replace(b"[48, 64, 0.9", b"[32, 64, 0.9"), "does not match"),
        (lambda content: (MODELS / "follower.onnx").read_bytes(), "is a follower model"),
    ],
)
def test_a_corrupt_or_foreign_model(cli, photo, tmp_path, damage, cause):
    (tmp_path / "m.onnx").write_bytes(damage((MODELS / "paper.onnx").read_bytes()))
    status, output, messages = cli("analyze", photo, "--model", "m.onnx")
    assert (status, output) == (1, "") and cause in messages


@pytest.mark.parametrize(
    "frame",
    [
        None,
        np.zeros((0, 0), np.uint8),
        np.zeros((9, 9)),
        np.zeros((9, 9, 4), np.uint8),
        np.zeros((1, 10_001), np.uint8),
    ],
)
def test_a_bad_frame_is_refused(frame):
    with pytest.raises(UserError, match="a frame"):
        Pipeline().process(frame, 0)


def test_odd_but_valid_frames(woman):
    pipeline = Pipeline()
    for shape in ((1, 1), (1, 500, 3), (700, 2), (21, 21), (30, 9000)):
        for time in (0, 1):
            assert pipeline.process(np.zeros(shape, np.uint8), time).faces == []
    for view in (
        woman["smiling"][:, ::-1],
        woman["smiling"][..., 1],
        np.asfortranarray(woman["smiling"]),
    ):
        pipeline.reset()
        assert pipeline.process(view, 0).expression == "hap"


def test_a_setting_takes_effect_however_its_name_is_spelled(woman):
    pipeline = Pipeline()
    pipeline.process(woman["smiling"], 0)
    pipeline.configure(Recognizer="FACS")
    assert pipeline.process(woman["smiling"], 0.1).faces[0].action_units
    with pytest.raises(UserError, match="did you mean 'default'"):
        pipeline.configure(recognizer="cccnn", model="defualt")
    assert pipeline.process(woman["smiling"], 0.2).faces[0].action_units


def test_a_calibration_outlasts_adding_the_units(woman):
    pipeline = Pipeline()
    film(pipeline, lambda _: woman["sad"], 1, 10)
    pipeline.calibrate()
    film(pipeline, lambda _: woman["sad"], 2, 10, start=1)
    pipeline.configure(recognizer="both")
    assert film(pipeline, lambda _: woman["sad"], 2, 10, start=3)[-1].expression == "neu"


def test_with_both_the_cccnn_decides(woman):
    alone, both = (Pipeline(recognizer=r).process(woman["sad"], 0) for r in ("cccnn", "both"))
    assert both.faces[0].emotions == alone.faces[0].emotions and both.faces[0].landmarks


def test_importing_needs_neither_yarp_nor_pytorch():
    code = (
        "import sys, emotion_module as e; e.Pipeline(); print({'yarp', 'torch'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"


def test_the_demo_on_simulated_ports(cli, clip, tmp_path):
    status, output, _ = cli("demo", "--headless", "--simulated", "--video", tmp_path / "demo.mp4")
    shown = {word: float(time) for time, _, word, *_ in map(str.split, output.splitlines()[::-1])}
    assert status == 0 and shown["ang"] < 2.5 and 8.5 < shown["hap"] < 11.5
    assert open_source(tmp_path / "demo.mp4").count == 472


def test_the_python_example(clip):
    output = subprocess.check_output(
        [sys.executable, ROOT / "examples" / "read_video.py", clip], text=True
    )
    assert changes([line.split()[2] for line in output.splitlines() if "neu" not in line]) == [
        "ang",
        "hap",
    ]


@pytest.mark.parametrize("name", ("r.csv", "r.jsonl"))
def test_results_go_to_report_and_not_back_to_analyze(cli, photo, video, tmp_path, name):
    assert (
        cli("analyze", video, photo, "--output", name, "--response", "delayed", "--delay", 1)[0]
        == 0
    )
    status, _, messages = cli("analyze", name)
    assert status == 1 and "emotion-module report" in messages
    assert cli("report", name, "--output", "out")[0] == 0
    (row,) = table(tmp_path / "out" / "summary.csv")
    assert [row[key] for key in ("participant", "seconds", "negative")] == [
        f"{tmp_path.name}/sad",
        "2.0",
        "1.0",
    ]


def test_every_signing_clip_starts_at_zero(data):
    starts = [next(open_source(path).frames)[1] for path in (data / "room").glob("*.m*")]
    assert len(starts) >= 10 and set(starts) == {0}


def test_standard_output_that_is_closed_or_has_no_reader(photo, tmp_path):
    (tmp_path / "labels.csv").write_text(f"file,label\n{photo},happy\n")
    program = [sys.executable, "-u", "-m", "emotion_module"]
    closed = subprocess.run(
        [*program, "analyze", photo],
        preexec_fn=lambda: os.close(1),
        stderr=subprocess.PIPE,
        text=True,
    )
    assert closed.returncode == 1 and len(closed.stderr.splitlines()) == 1
    reader, writer = os.pipe()
    os.close(reader)
    subprocess.run([*program, "evaluate", ".", "--output", "r.json"], stdout=writer)
    os.close(writer)
    assert "cold_start" in (tmp_path / "r.json").read_text()


def test_evaluate_redraws_its_plot_in_the_dataset_but_never_over_a_sample(cli, photo, tmp_path):
    (tmp_path / "labels.csv").write_text(f"file,label\n{photo},happy\n")
    (tmp_path / "plot.png").write_text("earlier")
    assert cli("evaluate", ".", "--plot", "plot.png")[0] == 0 and open_source("plot.png").is_still
    assert "also an input" in cli("evaluate", ".", "--plot", photo)[2]
