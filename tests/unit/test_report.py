"""`report`, on scripted sessions whose figures are worked out by hand."""

import base64
import csv
import json
import re
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scripted_sessions import person, write_session
from support import table

from emotion_module.core.table import as_cell, as_text
from emotion_module.display.timeline_plot import smoothed, timeline_figure
from emotion_module.display.trace import Trace
from emotion_module.errors import UserError
from emotion_module.labels import ACTION_UNITS
from emotion_module.study.conditions import student_t
from emotion_module.study.frames import Frames
from emotion_module.study.measures import find_episodes, summarise
from emotion_module.study.recordings import Recording, read_recordings

BYSTANDER = person("happiness", 2, smile=1.0)
SCRIPT = [
    (2, "neu", []),
    (2, "neu", [person(speaking=True)]),
    (1.5, "neu", [person("happiness", smile=0.4)]),
    (0.5, "hap", [person("happiness", smile=0.8)]),
    (0.5, "hap", []),  # too brief to break the smile
    (1, "hap", [BYSTANDER, person("happiness", smile=0.5)]),
    (1.5, "hap", [person(facing=False)]),
    (1, "neu", [person("surprise")]),
    (3, "neu", None),
    (2, "ang", [person("anger", speaking=True)]),
    (1, "neu", [BYSTANDER]),
    (4, "neu", [person("happiness", smile=0.85)]),
]
BY_HAND = {
    **{"seconds": 20, "seen": 13.5 / 20, "positive": 8 / 20, "smiling": 7 / 20, "negative": 2 / 20},
    **{"speaking": 4 / 20, "facing": 12 / 20, "robot_smiling": 3.5 / 20, "smiles": 2},
    **{"smiles_per_minute": 6, "smile_seconds": 3.75, "smile_strength": 4.9 / 7},
    **{"smiles_answered": 1, "robot_delay": 1.5, "only_others_seen": 1 / 20},
    **{"face_connected": 1, "complete": 1},
}


@pytest.fixture
def session(tmp_path):
    marks = [(3, 'a "mark", with; <b>\nlines'), (4, "=1+1")]
    return write_session(tmp_path / "logs", "P1", "late", SCRIPT, marks=marks)


def figures(folder):
    (recording,) = read_recordings(folder)
    row = summarise(recording, find_episodes(recording))
    return {key: row[key] for key in BY_HAND}


def test_the_tables_match_a_hand_calculation(cli, session, tmp_path):
    assert cli("report", session.parent, session, "--output", tmp_path / "out")[0] == 0
    (row,) = table(tmp_path / "out" / "summary.csv")
    assert {key: float(row[key]) for key in BY_HAND} == pytest.approx(BY_HAND, abs=1e-4)
    keys = ("kind", "start", "end", "peak_smile", "robot_delay")
    assert [tuple(map(e.get, keys)) for e in table(tmp_path / "out" / "episodes.csv")] == [
        ("smile", "4.0", "7.5", "0.8", "1.5"),
        ("surprise", "9.0", "10.0", "0.0", ""),
        ("negative", "13.0", "15.0", "0.0", ""),
        ("smile", "16.0", "20.0", "0.85", ""),
    ]
    pdfs = {path.name: path.read_bytes() for path in (tmp_path / "out" / "figures").iterdir()}
    assert set(pdfs) == {"P1_late.pdf", "conditions.pdf"}
    assert all(b"FontFile2" in pdf and b"Type3" not in pdf for pdf in pdfs.values())


def test_a_late_answer_is_matched_to_its_own_smile(tmp_path):
    smile, rest = [person("happiness")], [person()]
    script = [(1, "neu", rest), (1, "neu", smile)] * 2 + [(1, "hap", rest)]
    script += [(1, "neu", rest), (1, "hap", rest)]
    folder = write_session(tmp_path, "P", "", script, response="delayed", delay=3)
    assert [e.robot_delay for e in find_episodes(*read_recordings(folder))] == [3, 3]


def test_only_the_answer_to_their_own_smile_counts(tmp_path):
    smile, rest = [person("happiness")], [person()]
    script = [(1, "hap", smile), (1, "neu", rest), (1, "neu", smile), (2, "hap", [BYSTANDER])]
    script += [
        (1, "neu", rest),
        (0.5, "neu", [person("surprise")]),
        (1, "hap", [person("surprise")]),
    ]
    folder = write_session(tmp_path, "P", "", [*script, (1, "hap", smile)])
    episodes = find_episodes(*read_recordings(folder))
    assert [e.robot_delay for e in episodes if e.kind == "smile"] == [None, None, 0.5]


def test_a_mixed_condition_and_a_missing_source_are_pointed_out(cli, tmp_path):
    for name, response in (("P1", "still"), ("P2", "live")):
        write_session(tmp_path, name, "control", SCRIPT[:2], response=response)
    assert cli("report", tmp_path, tmp_path / "typo", "--output", tmp_path / "out")[0] == 1
    page = (tmp_path / "out" / "report.html").read_text()
    assert "it ran with response live" in page and "typo does not exist" in page


def test_a_condition_is_mixed_by_a_files_content_and_not_by_its_place(cli, tmp_path):
    mappings = (("paper", "aa"), ("/lab/paper.yaml", "aa"), ("paper", "bb"), ("gentle", "cc"))
    for number, (name, content) in enumerate(mappings):
        write_session(
            tmp_path, f"P{number}", "a", SCRIPT[:2], sha256={"mapping": content}, mapping=name
        )
    assert cli("report", tmp_path, "--output", tmp_path / "out")[0] == 0
    page = (tmp_path / "out" / "report.html").read_text()
    assert "with a changed mapping paper" in page and "with mapping gentle" in page
    assert page.count("it ran with") == 2


@pytest.mark.parametrize(
    ("response", "first", "second", "warned"),
    [
        ("delayed", {"delay": 1}, {"delay": 10}, "delay 10"),
        ("live", {"delay": 1}, {"delay": 10}, None),
        ("live", {"attention": "nearest"}, {"attention": "turns"}, "attention turns"),
        ("live", {"gain_AU12": 2.0}, {}, "gain_AU12 1.0"),
        ("live", {"eyelids": False}, {"eyelids": True}, "eyelids True"),
        ("yoked", {"yoke": "P1", "camera": "/a"}, {"yoke": "P2", "camera": "/b"}, None),
    ],
)
def test_a_condition_is_mixed_by_any_setting_that_counts(
    cli, tmp_path, response, first, second, warned
):
    for name, settings in (("P1", first), ("P2", second)):
        write_session(tmp_path, name, "a", SCRIPT[:2], response=response, **settings)
    status, _, messages = cli("report", tmp_path, "--output", tmp_path / "out")
    assert status == 0 and re.findall("it ran with (.*)", messages) == [warned] * bool(warned)


def test_a_setting_that_was_changed_during_a_session_is_pointed_out(cli, tmp_path):
    sets = [("delay", 2), ("camera", "/b"), ("gain_au12", 2), ("attend", 1), ("delay", 1)]
    write_session(tmp_path, "P1", "a", SCRIPT[:2], sets=sets, response="delayed", delay=3)
    messages = cli("report", tmp_path, "--output", tmp_path / "out")[2]
    assert re.findall("changed during it, to (.*)", messages) == ["delay 1, gain_AU12 2"]


def test_conditions_average_each_person_first(cli, tmp_path):
    for name, condition, seconds in (("Zoé", "a", 1), ("ZOE\u0301", "A", 3), ("Bo", "a", 4)):
        script = [(seconds, "neu", [person("happiness")]), (5 - seconds, "neu", [person()])]
        write_session(tmp_path, name, condition, script)
    assert cli("report", tmp_path, "--output", tmp_path / "out")[0] == 0
    (row,) = (r for r in table(tmp_path / "out" / "conditions.csv") if r["measure"] == "smiling")
    wanted = [2, 0.6, 0.6 - 12.706 * 0.2, 0.6 + 12.706 * 0.2]
    assert [float(row[k]) for k in ("people", "mean", "low", "high")] == pytest.approx(
        wanted, 0.001
    )


def test_students_t():
    assert [student_t(n) for n in (2, 14, 299)] == pytest.approx([4.303, 2.145, 1.968], abs=0.002)


def test_a_log_that_a_spreadsheet_saved_again(session):
    for path in session.glob("*.csv"):
        header, *rows = csv.reader(path.open(newline=""))
        rows = [[re.sub(r"^(-?\d+)\.(\d+)$", r"\1,\2", cell) for cell in row] for row in rows]
        with path.open("w", encoding="utf-8-sig", newline="") as file:
            gap = [[""] * len(header), []]
            lines = [["My study"], *gap, [name.upper() for name in header], *rows[::-1], *gap]
            csv.writer(file, delimiter=";").writerows(lines)
    assert figures(session) == pytest.approx(BY_HAND, abs=1e-4)


@pytest.mark.parametrize("cut", range(1, 120, 17))
def test_a_log_that_was_cut_in_a_row(session, cut):
    frames, events = session / "frames.csv", session / "events.csv"
    frames.write_bytes(frames.read_bytes()[:-cut])
    events.write_bytes(events.read_bytes()[:-20])
    row = figures(session)
    assert row["complete"] == 0 and row["seconds"] == pytest.approx(19.8, abs=0.11)


@pytest.mark.parametrize(
    ("file", "old", "new", "cause"),
    [
        ("session.json", '"version": 1', '"version": 2', "format version 2"),
        ("session.json", "{", "[", "damaged"),
        ("frames.csv", "\n2.5,", "\nsoon,", "column 'time': 'soon' is not a number"),
        ("frames.csv", ",positive,", ",positiv,", "did you mean 'positive'"),
        ("frames.csv", "is_participant", "x", "no header row"),
        ("events.csv", ",hap,", ",grin,", "line 4: unknown expression 'grin'"),
    ],
)
def test_a_damaged_session_is_named_and_the_others_reported(cli, session, file, old, new, cause):
    write_session(session.parent, "P2", "", SCRIPT[:2])
    (session / file).write_text((session / file).read_text().replace(old, new, 1))
    out = session.parent / "out"
    status, _, messages = cli("report", session.parent, "--output", out)
    assert status == 1 and cause in messages and "Left out" in (out / "report.html").read_text()
    before = (out / "summary.csv").read_text()
    assert [row["participant"] for row in table(out / "summary.csv")] == ["P2"]
    assert cli("report", session, "--output", out)[0] == 1
    assert (out / "summary.csv").read_text() == before


def test_names_stay_text(cli, tmp_path):
    names = ["../../up", "=cmd|' /C calc'!A0", "<script>alert(1)</script>", "$\\frac{$", "李", "李"]
    folders = [write_session(tmp_path / "logs", n, n, SCRIPT[:3], marks=[(1, n)]) for n in names]
    assert {folder.parent for folder in folders} == {tmp_path / "logs"} and len(set(folders)) == 6
    assert cli("report", tmp_path / "logs", "--output", tmp_path / "out")[0] == 0
    summary = table(tmp_path / "out" / "summary.csv")
    assert sorted(as_text(row["participant"]) for row in summary) == sorted(names)
    cells = (c for path in tmp_path.rglob("*.csv") for row in table(path) for c in row.values())
    assert not [cell for cell in cells if cell.startswith("=")]
    page = (tmp_path / "out" / "report.html").read_text()
    pictures = [base64.b64decode(data) for data in re.findall('base64,([^"]+)', page)]
    assert len(pictures) == len(list((tmp_path / "out" / "figures").iterdir())) == 7
    assert b"<script" not in page.encode() + b"".join(pictures) and "//" not in re.sub(
        'base64,[^"]+', "", page
    )
    assert {path.name for path in tmp_path.iterdir()} == {"logs", "out"}


@pytest.mark.parametrize("name", ("", " ", "a\nb", "x" * 101))
def test_a_name_that_is_no_text_is_refused(tmp_path, name):
    with pytest.raises(UserError, match="printable"):
        write_session(tmp_path, name, "", [])
    assert not list(tmp_path.iterdir())


@given(st.text())
def test_text_comes_back_from_its_cell(text):
    assert not as_cell(text).lstrip().startswith(tuple("=+-@"))
    assert as_text(as_cell(text)) == text or text.startswith("'")


@pytest.mark.parametrize("line", ("{", "[]", '{"faces": 3}', '{"faces": [{"id": 1}]}'))
def test_a_damaged_line_of_results(cli, tmp_path, line):
    good = {"source": "a", "frame": 0, "time": 0, "attended": None, "expression": "neu"}
    text = json.dumps(good | {"faces": [], "version": 1})
    (tmp_path / "r.jsonl").write_text(f"{text}\n{line}\n")
    status, _, messages = cli("report", tmp_path / "r.jsonl", "--output", tmp_path)
    assert status == 1 and "line 2" in messages


STRETCHES = st.lists(
    st.tuples(st.integers(1, 40), st.sampled_from(["positive", "negative", "neutral", ""])),
    min_size=1,
)


@given(STRETCHES, st.sampled_from([5, 30]))
def test_shares_count_frames_and_curves_stay_in_range(stretches, fps):
    frames = Frames(["time", "expression", "attended", "id", "label", "smile"])
    labels = [label for count, label in [*stretches, (1, "")] for _ in range(count)]
    for index, label in enumerate(labels):
        frames.add([index / fps - 0.2, "neu", 1, 1 if label else None, label, label == "positive"])
    recording = Recording("", "", "", frames.of_attended())
    row = summarise(recording, find_episodes(recording))
    for key in ("positive", "negative"):
        assert row[key] == pytest.approx(labels.count(key) / len(labels))
    curve = smoothed(recording.trace, recording.trace.numbers["smile"])
    assert not ((curve < -1e-6) | (curve > 1 + 1e-6)).any() and row["speaking"] is None


def test_a_timeline_has_bands_over_an_axis_that_ends_at_one(session):
    (recording,) = read_recordings(session)
    (axes,) = timeline_figure([("", recording.trace)]).axes
    assert axes.get_ylim() == (0, 1) and axes.get_xlim() == (0, 20)
    boxes = [patch.get_path().vertices[:4] for patch in axes.patches if patch.get_fill()]
    assert any(np.allclose(box[:, 0], (5.5, 9, 9, 5.5)) for box in boxes)
    assert min(box[:, 1].min() for box in boxes) > 1


def test_units_are_not_plotted_while_the_face_is_unreadable():
    times = np.arange(100) / 10
    units = {f"intensity_{unit.lower()}": np.full(100, 0.5) for unit in ACTION_UNITS}
    numbers = units | {"readable": 1.0 * (times < 5)}
    trace = Trace(10, times, times + 0.1, np.full(100, "neutral"), numbers, [(0, "neu")])
    row = timeline_figure([("", trace)]).axes[1].images[0].get_array()[0]
    assert row.mask.mean() == pytest.approx(0.5, abs=0.01) and row[0] == pytest.approx(0.5)


def test_a_smiles_onset_is_not_looked_for_across_an_absence(tmp_path):
    unsure = replace(person(), valence={"positive": 0.9, "negative": 0.0, "neutral": 0.1})
    script = [(2, "neu", [unsure]), (0.4, "neu", []), (0.3, "neu", [unsure])]
    folder = write_session(tmp_path, "P1", "", [*script, (1, "hap", [person("happiness")])])
    assert figures(folder)["robot_delay"] == pytest.approx(0.3)
