"""What a wheel holds."""

import configparser

from support import ROOT

PACKAGE = ROOT / "emotion_module"


def test_the_wheel_lists_every_package():
    setup = configparser.ConfigParser()
    setup.read(ROOT / "setup.cfg")
    found = {".".join(p.parent.relative_to(ROOT).parts) for p in PACKAGE.rglob("__init__.py")}
    assert found <= set(setup["options"]["packages"].split())
