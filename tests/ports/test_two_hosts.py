import shutil
import subprocess
from pathlib import Path

from support import missing, write_image

# When the script ends, so does every process in its namespace.
ISOLATED = ["unshare", "--net", "--pid", "--fork", "--mount-proc", "--kill-child"]


def test_camera_and_module_on_two_hosts_through_yarprun(private_yarp, woman, tmp_path):
    if (
        not all(map(shutil.which, ("ip", "unshare")))
        or subprocess.run([*ISOLATED, "true"]).returncode
    ):
        missing("namespaces", "network namespaces need Linux, root and iproute2")
    write_image(tmp_path / "smile.png", woman["smiling"])
    command = [
        *ISOLATED,
        Path(__file__).with_name("two_hosts.sh"),
        tmp_path / "smile.png",
        tmp_path,
    ]
    output = subprocess.run(command, text=True, stdout=subprocess.PIPE, timeout=200).stdout
    assert "(expression hap)" in output and "ip 10.77.0.2" in output
    assert "the module has ended" in output
