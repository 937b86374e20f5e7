import io
import os
import signal
import subprocess
import tarfile
from contextlib import closing
from pathlib import Path

import pytest
from hypothesis import settings
from support import DATA, ROOT, missing

from emotion_module.errors import UserError
from emotion_module.robot.yarp.bindings import has_yarp

os.environ |= {"YARP_QUIET": "1", "OMP_NUM_THREADS": "1"}
RELEASE = "2f06ee3"  # its own code writes the files that must still open
HAS_YARP = has_yarp()
if hasattr(signal, "SIGHUP") and signal.getsignal(signal.SIGHUP) == signal.SIG_IGN:
    signal.signal(signal.SIGHUP, lambda *_: None)  # under nohup; children do not inherit a handler

settings.register_profile("quick", max_examples=60, derandomize=True, deadline=None, database=None)
settings.load_profile("quick")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Those on real YARP share one worker, or their name servers would hand out the same ports."""
    for item in items:
        if item.path.parent.name == "ports":
            item.add_marker(pytest.mark.xdist_group("ports"))
        elif item.path.name == "test_training.py":  # they share the teachers' labels
            item.add_marker(pytest.mark.xdist_group("training"))


@pytest.fixture(scope="session")
def data() -> Path:
    if not DATA.is_dir():
        missing("data", f"the face corpora are not in {DATA}; set EMOTION_MODULE_DATA")
    return DATA


@pytest.fixture(scope="session")
def clip():
    from emotion_module.media.sample_clip import sample_clip

    try:
        return sample_clip()
    except UserError as error:
        missing("data", str(error))


@pytest.fixture(scope="session")
def woman(clip):
    """Two real frames of the sample clip."""
    from emotion_module.media.sources import open_source

    wanted = {45: "sad", 340: "smiling"}
    frames = enumerate(open_source(clip).frames)
    return {wanted[index]: frame for index, (frame, _) in frames if index in wanted}


@pytest.fixture(scope="session")
def london(data):
    """Each person's neutral and smiling photographs."""
    from emotion_module.media.images import read_image

    return [
        (read_image(path), read_image(path.with_name(path.name.replace("_03", "_08"))))
        for path in sorted((data / "london").glob("*_03.jpg"))
    ]


@pytest.fixture(scope="session")
def release(tmp_path_factory):
    parts = ("emotion_module", "models", "app")
    try:
        archive = subprocess.check_output(["git", "-C", ROOT, "archive", RELEASE, *parts])
    except (OSError, subprocess.CalledProcessError):
        missing("history", f"git cannot find the release {RELEASE} here")
    folder = tmp_path_factory.mktemp("release")
    with tarfile.open(fileobj=io.BytesIO(archive)) as tar:
        tar.extractall(folder, filter="data")
    return folder


@pytest.fixture(scope="session")
def private_yarp():
    from emotion_module.sim.private_yarp import PrivateYarp, find_program

    if not (HAS_YARP and find_program("yarpserver") and find_program("emotionInterface")):
        missing("yarp", "YARP's bindings and icub-main are not installed")
    with closing(PrivateYarp()) as private:
        private.server = private.start_server()
        yield private


@pytest.fixture
def lab(private_yarp):
    from yarp_lab import Lab

    with closing(Lab(private_yarp)) as lab:
        yield lab
        print(lab.last_words())  # shown when a test fails


@pytest.fixture
def cli(capsys, caplog):
    """Runs the program in this process, and returns its status, output and messages."""
    from emotion_module.cli.main import main

    def run(*words):
        caplog.clear()
        status = main([str(word) for word in words])
        return status, capsys.readouterr().out, caplog.text

    return run
