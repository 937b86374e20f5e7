"""The manual's tables, against the code."""

import re

from support import ROOT

from emotion_module.cli.main import SUBCOMMANDS
from emotion_module.config.settings import FIELDS, LAUNCH_KEYS, Settings
from emotion_module.core.validation import expected
from emotion_module.robot.commands import USAGE
from emotion_module.sim.harness import Harness

PAGES = [ROOT / "README.md", ROOT / "models" / "README.md", *(ROOT / "docs").glob("*.md")]


def rows(page):
    lines = (ROOT / "docs" / page).read_text().splitlines()
    cells = [
        [cell.strip(" `") for cell in line.split("|")[1:-1]] for line in lines if line[:3] == "| `"
    ]
    return {first: rest for first, *rest in cells}


def test_the_settings_table():
    table = rows("settings.md")
    assert list(table) == list(FIELDS)
    assert Settings().changed({key: row[0] for key, row in table.items()}) == Settings()
    for key, (_, values, meaning) in table.items():
        field = FIELDS[key]
        assert meaning == field.description + " (at launch only)" * (key in LAUNCH_KEYS)
        assert values == re.sub("^a (whole )?number from ", "", expected(field))


def test_the_port_command_and_status_tables():
    table = rows("ports.md")
    with Harness(Settings()) as stage:
        ports = {name for name in stage.network.ports if name.startswith("/emotionModule/")}
        status = set(dict(stage.call("status")))
        assert not any("unknown command" in str(stage.call(form.split()[0])) for form in USAGE)
    assert {form: table[form][0] for form in USAGE} == USAGE
    assert {key for keys in table for key in keys.split("`, `")} == ports | status | set(USAGE)


def test_every_subcommand_is_documented_and_every_link_leads_somewhere():
    text = "".join(page.read_text() for page in PAGES)
    assert set(re.findall(r"emotion-module ([a-z]+)[ `\n]", text)) == set(SUBCOMMANDS)
    for page in PAGES:
        for target in re.findall(r"\]\(([^)#]+)", page.read_text()):
            assert (page.parent / target).exists(), f"{page.name} links to {target}"
