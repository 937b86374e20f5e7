"""On networks of their own."""

import shutil
import subprocess
from pathlib import Path

import pytest
from support import missing, write_image

# When the script ends, so does every process in its namespace.
ISOLATED = ["unshare", "--net", "--pid", "--fork", "--mount-proc", "--kill-child"]


@pytest.fixture
def isolated(private_yarp, woman, tmp_path):
    if (
        not all(map(shutil.which, ("ip", "unshare")))
        or subprocess.run([*ISOLATED, "true"]).returncode
    ):
        missing("namespaces", "network namespaces need Linux, root and iproute2")
    write_image(tmp_path / "smile.png", woman["smiling"][::2, ::2])

    def run(script):
        command = [*ISOLATED, Path(__file__).with_name(script), tmp_path / "smile.png", tmp_path]
        return subprocess.run(command, text=True, stdout=subprocess.PIPE, timeout=200).stdout

    return run


def test_camera_and_module_on_two_hosts_through_yarprun(isolated):
    output = isolated("two_hosts.sh")
    assert "(expression hap)" in output and "ip 10.77.0.2" in output
    assert "the module has ended" in output


def test_a_camera_over_multicast(isolated):
    assert "(expression hap)" in isolated("multicast.sh")
