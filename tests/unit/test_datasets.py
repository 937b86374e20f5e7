import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import write_image

from emotion_module.datasets.corpus import open_corpus
from emotion_module.datasets.ferplus import majority_label
from emotion_module.errors import UserError
from emotion_module.lab.tables import append_row

ROWS = [("file", "label", "subject"), ("é b.png", "happiness", "007"), ("d/c.mp4", "negative", "x")]


def listed(folder):
    return [(s.name, s.label, s.subject) for s in open_corpus(folder).samples]


@given(
    st.sampled_from([",", ";", "\t", ", ", "|"]),
    st.sampled_from(["\n", "\r\n", "\r", "\n\n"]),
    st.sampled_from(["", "\ufeff", "My study, day 2\n\n", "sep=;\n"]),
    st.sampled_from(["{}", '"{}"', "{} "]),
    st.sampled_from([str.lower, str.upper, str.title]),
    st.permutations(range(3)),
)
def test_labels_as_people_save_them(tmp_path_factory, separator, newline, start, cell, case, order):
    folder = tmp_path_factory.mktemp("labels")
    rows = [map(case, ROWS[0]), *((name, case(label), who) for name, label, who in ROWS[1:])]
    lines = [separator.join(cell.format(row[i]) for i in order) for row in map(list, rows)]
    (folder / "labels.csv").write_bytes((start + newline.join([*lines, separator * 2])).encode())
    assert listed(folder) == ROWS[1:]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"file,label\na.png,hapiness", "line 2.*did you mean 'happiness'"),
        (b"file,label,subjet\na.png,sad,1", "did you mean 'subject'"),
        (b"file,label\na.png,sad\na.png,happy", "line 3.*listed again"),
        (b"file,label\na,b.png,sad", "more cells than columns"),
        (b"file,label,label\n", "two 'label' columns"),
        (b"file,label\n", "lists no files"),
        (b"a.png,sad", "no header row"),
        ("file,label".encode("utf-16"), "save it as UTF-8"),
    ],
)
def test_bad_labels_name_their_cause(tmp_path, content, cause):
    (tmp_path / "labels.csv").write_bytes(content)
    with pytest.raises(UserError, match=cause):
        open_corpus(tmp_path)


def test_a_row_is_added_in_the_style_of_the_file(tmp_path):
    path = tmp_path / "labels.csv"
    path.write_text("Label;Note;File;Subject\nsad;dim;a.avi;ann")
    append_row(path, ROWS[0], {"file": "b.avi", "label": "anger", "subject": "bo"})
    assert listed(tmp_path) == [("a.avi", "sadness", "ann"), ("b.avi", "anger", "bo")]
    assert path.read_text().startswith("Label;Note;File;Subject\nsad;dim;a.avi;ann\n")


def test_ckplus(tmp_path):
    for sequence in ("S005/001", "S010/002"):
        for frame in range(1, 11):
            path = tmp_path / "cohn-kanade-images" / sequence / f"S_{frame:08d}.png"
            write_image(path, np.zeros((4, 4, 3), np.uint8))
    label = tmp_path / "Emotion/S005/001/S005_001_00000010_emotion.txt"
    label.parent.mkdir(parents=True)
    label.write_text("   3.0000000e+00\n")
    kind, (start, peak) = open_corpus(tmp_path)
    assert (kind, start.label, peak.label, peak.subject) == ("CK+", "neutral", "disgust", "S005")
    assert [path.stem[-2:] for path in start.content + peak.content] == [
        f"{number:02d}" for number in (1, 2, 3, 4, 7, 8, 9, 10)
    ]
    label.write_text("9")
    with pytest.raises(UserError, match="from 0 to 7"):
        open_corpus(tmp_path)


def test_cam3d(tmp_path):
    names = ("Disagreeing/P01_1.avi", "Disagreeing/P01_1_depth.avi", "subject2/thinking_3.AVI")
    for name in (*names, "neutral/clip.avi", "notes/P3.avi"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).touch()
    assert listed(tmp_path) == [
        (names[0], "negative", "1"),
        ("neutral/clip.avi", "neutral", None),
        (names[2], "positive", "2"),
    ]


def test_a_stray_word_does_not_make_a_folder_cam3d(tmp_path):
    for name in ("neutral-01.avi", "anger-01.avi", "happiness-01.avi"):
        (tmp_path / name).touch()
    with pytest.raises(UserError, match="not laid out as"):
        open_corpus(tmp_path)


def test_a_subject_in_another_letter_case_is_the_same_person(tmp_path):
    (tmp_path / "labels.csv").write_text("file,label,subject\na,sad,Ann\nb,sad,ann")
    assert {subject for _, _, subject in listed(tmp_path)} == {"Ann"}


def test_ferplus_drops_test_images_that_copy_training_ones(data):
    assert len(open_corpus(data / "ferplus").samples) == 3553 - 277


@pytest.mark.parametrize(
    ("votes", "label"),
    [
        ([5, 3, 1, 1, 0, 0, 0, 0, 0, 0], "neutral"),  # a majority once single votes are dropped
        ([5, 5, 0, 0, 0, 0, 0, 0, 0, 0], None),
        ([0, 4, 2, 0, 0, 0, 0, 0, 4, 0], None),
        ([2, 0, 0, 0, 0, 0, 0, 0, 0, 8], None),
    ],
)
def test_ferplus_by_its_authors_protocol(votes, label):
    assert majority_label(votes) == label
