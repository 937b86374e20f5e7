import contextlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from emotion_module.cli.options import Parser, settings_from
from emotion_module.config.ini import read_ini
from emotion_module.config.resolver import CONF
from emotion_module.config.settings import FIELDS, Settings
from emotion_module.errors import UserError


def parse(*words):
    parser = Parser("test", "")
    parser.add_argument("sources", nargs="*")
    parser.add_settings(module=True)
    return parser.parse_words(list(words))


def test_the_shipped_ini_holds_the_defaults():
    assert Settings().changed(read_ini(CONF / "emotionModule.ini")) == Settings()


def test_port_names_are_filled_in():
    settings = Settings().changed({"robot": "icubSim", "eye": "RIGHT", "name": "m", "face": "none"})
    assert tuple(map(settings.filled, (settings.camera, settings.face))) == (
        "/icubSim/cam/right",
        None,
    )
    assert settings.port("rpc") == "/m/rpc"


@pytest.mark.parametrize(
    ("key", "value", "cause"),
    [
        ("confidense", 0.5, "did you mean 'confidence'"),
        ("confidence", "nan", "a number from 0.34 to 0.99"),
        ("confidence", "0,6", "a number from"),
        ("min_face", 30.5, "a whole number"),
        ("min_face", True, "a whole number"),
        ("eyelids", "maybe", "true or false"),
        ("recognizer", "facts", "did you mean 'facs'"),
        ("camera", "no slash", "a port name"),
        ("camera", "/{robott}/cam", "no other braces"),
        ("model", ["a"], "some text"),
        ("gain_AU12", -1, "from 0 to 4"),
        ("gain_AU13", 1, "unknown setting"),
    ],
)
def test_a_bad_value_names_its_cause(key, value, cause):
    with pytest.raises(UserError, match=cause):
        Settings().changed({key: value})
    with pytest.raises(UserError, match=cause):
        Settings(**{key: value})


@given(st.sampled_from(list(FIELDS)), st.one_of(st.text(), st.floats(), st.integers(), st.none()))
def test_any_value_is_refused_or_taken_with_its_type_and_limits(key, value):
    with contextlib.suppress(UserError):
        taken = Settings().changed({key: value}).value(key)
        assert type(taken) is type(Settings().value(key))
        for limit in FIELDS[key].metadata:
            assert getattr(limit, "ge", taken) <= taken <= getattr(limit, "le", taken)


@given(
    st.sampled_from([" ", "\t", "=", " = ", ": "]),
    st.sampled_from(["\n", "\r\n", "\n\n"]),
    st.sampled_from(["", "\ufeff", "[general]\n", "// mine\n", "; mine\n"]),
    st.sampled_from(["", "  # why", " // why", "  "]),
    st.sampled_from([str.lower, str.upper, str.title]),
)
def test_an_ini_as_people_write_it(tmp_path_factory, between, newline, start, end, case):
    values = {"min_face": "40", "model": '"/a b/é#1.onnx"', "camera": "/cam:o", "eyelids": "On"}
    path = tmp_path_factory.getbasetemp() / "mine.ini"
    lines = [f"{case(key)}{between}{value}{end}" for key, value in values.items()]
    path.write_bytes((start + newline.join(lines)).encode())
    wanted = Settings(min_face=40, model="/a b/é#1.onnx", camera="/cam:o", eyelids=True)
    assert Settings().changed(read_ini(path)) == wanted


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("\nrobott x", "line 2.*did you mean 'robot'"),
        ("linger", "needs a value"),
        ("linger 1\nlinger 2", "twice"),
        ("version 2", "format version 2"),
        ("= 3", "expected 'key value'"),
    ],
)
def test_a_bad_ini_names_the_line(tmp_path, text, cause):
    (tmp_path / "bad.ini").write_text(text)
    with pytest.raises(UserError, match=cause):
        read_ini(tmp_path / "bad.ini")


def test_flags_mean_what_they_appear_to():
    arguments = parse("--linger=2", "--eyelids", "a.mp4", "--min-face", "40", "--baseline", "off")
    assert settings_from(arguments) == Settings(linger=2, eyelids=True, min_face=40, baseline=False)
    assert arguments.sources == ["a.mp4"]
    assert settings_from(parse("--gain_AU5", "0")).gains == {"AU5": 0}


def test_a_mistyped_flag_gets_the_nearest_name():
    with pytest.raises(UserError, match="did you mean '--recognizer'"):
        parse("--recogniser", "facs")
