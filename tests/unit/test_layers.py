"""Who may import what."""

import configparser
import re

import pytest
from support import ROOT

PACKAGE = ROOT / "emotion_module"


@pytest.mark.parametrize(("library", "owner"), [("yarp", "robot"), ("torch", "training")])
def test_one_package_imports_each_heavy_library(library, owner):
    importing = re.compile(rf"^\s*(import|from) {library}\b", re.MULTILINE)
    assert {
        p.relative_to(PACKAGE).parts[0]
        for p in PACKAGE.rglob("*.py")
        if importing.search(p.read_text())
    } == {owner}


def test_the_wheel_lists_every_package():
    setup = configparser.ConfigParser()
    setup.read(ROOT / "setup.cfg")
    found = {".".join(p.parent.relative_to(ROOT).parts) for p in PACKAGE.rglob("__init__.py")}
    assert found <= set(setup["options"]["packages"].split())
