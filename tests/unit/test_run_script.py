"""`./run`, with a stand-in for the package manager."""

import os
import shutil
import subprocess

import pytest
from support import DEADLINE, ROOT

MANAGER = """#!/bin/sh
echo built >> builds
sleep 0.5
mkdir -p .env/bin && printf '#!/bin/sh\\n' > .env/bin/python && chmod +x .env/bin/python
"""


@pytest.mark.skipif(not shutil.which("flock"), reason="this system has no flock")
def test_two_terminals_build_once_and_then_run_side_by_side(tmp_path):
    for name in ("run", "environment.yml", "setup.cfg"):
        shutil.copy(ROOT / name, tmp_path)
    (tmp_path / "micromamba").write_text(MANAGER)
    (tmp_path / "micromamba").chmod(0o755)
    os.mkfifo(tmp_path / "pipe")  # each command waits for the other
    env = os.environ | {"PATH": f"{tmp_path}{os.pathsep}{os.environ['PATH']}"}
    commands = (["./run", "cp", "builds", "pipe"], ["./run", "cp", "pipe", "seen"])
    terminals = [subprocess.Popen(command, cwd=tmp_path, env=env) for command in commands]
    try:
        assert [terminal.wait(DEADLINE) for terminal in terminals] == [0, 0]
    finally:
        for terminal in terminals:
            terminal.kill()
    assert (tmp_path / "seen").read_text() == "built\n"
