"""Mappings, recipes, and the way from a name to a file."""

import contextlib

import pytest
from hypothesis import given
from hypothesis import strategies as st
from timelines import Robot, face

from emotion_module.config.ini import read_ini
from emotion_module.config.mappings import read_mapping
from emotion_module.config.resolver import CONF, MODELS, resolve
from emotion_module.core.table import read_table
from emotion_module.errors import UserError
from emotion_module.training.common.recipe import Recipe, read_recipe


@pytest.mark.parametrize(
    ("name", "shown"), (("paper", ["hap", "ang", "ang"]), ("mirror", ["sur", "sad", "ang"]))
)
def test_the_shipped_mappings(name, shown):
    decider = Robot().decider
    decider.mapping = read_mapping(resolve("mapping", name))
    faces = face(surprise=4), face(sadness=4), face(anger=4)
    assert [decider.decide_still([one]).expression for one in faces] == shown


def test_a_mapping_as_windows_saves_it(tmp_path):
    path = tmp_path / "mine.yaml"
    path.write_bytes("\ufeffPositive: HAP\r\n\r\nNEGATIVE : sad \r\nneutral: 'neu'\r\n".encode())
    assert read_mapping(path)["negative"] == "sad"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("postive: hap", "did you mean 'positive'"),
        ("positive: happ", "did you mean 'hap'"),
        ("positive: hap", "no expression for 'negative'"),
        ("positive: hap\npositive: sad", "twice"),
        ("version: 2", "format version 2"),
        ("- a", "key: value"),
        ("a: [", "not valid YAML"),
    ],
)
def test_a_bad_mapping_names_its_cause(tmp_path, text, cause):
    (tmp_path / "bad.yaml").write_text(text)
    with pytest.raises(UserError, match=cause):
        read_mapping(tmp_path / "bad.yaml")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("kind: paper\nstep: 3", "did you mean 'steps'"),
        ("kind: x\nsteps: 0", "steps must be a whole number above 0, not '0'"),
        ("kind: x\noptimizer: moun", "did you mean 'muon'"),
        ("kind: x\nstills: {a: many}", "stills: a: .*number"),
        ("kind: x\nface_region: [48, 48]", "face_region"),
        ("seed: 1", "'kind' is missing"),
    ],
)
def test_a_bad_recipe_names_its_cause(tmp_path, text, cause):
    (tmp_path / "r.yaml").write_text(text)
    with pytest.raises(UserError, match=f"r.yaml: .*{cause}"):
        read_recipe(tmp_path / "r.yaml")


def test_a_recipe_may_write_numbers_as_yaml_does_not(tmp_path):
    (tmp_path / "r.yaml").write_text("Kind: paper\nlearning_rate: 1e-3")
    assert read_recipe(tmp_path / "r.yaml") == Recipe(kind="paper", learning_rate=0.001)


scalars = st.one_of(st.none(), st.text(), st.floats(), st.integers(), st.dates())


@given(st.sampled_from(list(Recipe.model_fields)), st.one_of(scalars, st.lists(scalars)))
def test_any_recipe_value_is_refused_or_can_be_stored(key, value):
    with contextlib.suppress(UserError):
        recipe = Recipe(**{"kind": "x", key: value})
        assert Recipe(**recipe.model_dump(mode="json")) == recipe


def test_a_name_leads_to_the_users_file_before_the_shipped_one(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert resolve("mapping", "mirror") == CONF / "mirror.yaml"
    for name in ("mirror.yaml", "default"):
        (tmp_path / name).touch()
    assert resolve("mapping", "mirror.yaml").samefile(tmp_path / "mirror.yaml")
    assert resolve("model", "default") == MODELS / "default.onnx"
    with pytest.raises(UserError, match="did you mean 'mirror'"):
        resolve("mapping", "miror")


def test_without_a_search_nothing_outside_the_folders_is_reached(tmp_path):
    inside, secret = tmp_path / "conf", tmp_path / "secret.yaml"
    inside.mkdir()
    secret.touch()
    (inside / "mine.yaml").touch()
    (inside / "link.yaml").symlink_to(secret)
    for name in ("mine", "mine.yaml", inside / "mine.yaml"):
        assert resolve("mapping", name, [inside], search=None) == inside / "mine.yaml"
    for name in (secret, "../secret.yaml", "link", "*"):
        with pytest.raises(UserError):
            resolve("mapping", name, [inside], search=None)


@pytest.mark.parametrize(
    "text",
    [
        "positive: 2027-13-45",
        "2027-01-02: hap",
        "positive: " + "[" * 5000,
        "positive: " + "[" * 300 + "]" * 300,
        "positive: !!timestamp x",
        "? [a]\n: hap",
        "a0: &a0 [x]\n"
        + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(60))
        + "version: *a60",
    ],
    ids=range(7),
)
def test_odd_yaml_gives_one_line(tmp_path, text):
    (tmp_path / "odd.yaml").write_text(text)
    with pytest.raises(UserError, match=r"odd\.yaml"):
        read_mapping(tmp_path / "odd.yaml")


def test_an_ini_file_includes_others_and_expands_variables(tmp_path, monkeypatch):
    monkeypatch.setenv("OUR_ROBOT", "icubSim")
    (tmp_path / "lab wide.ini").write_text("linger 2\nmemory 5\nrobot ${OUR_ROBOT}\n")
    path = tmp_path / "mine.ini"
    path.write_text('[include "lab wide.ini"]\nlinger 1\nname /${robot}/$OUR_ROBOT\nfolder a$b\n')
    assert read_ini(path) == {
        **{"linger": "1", "memory": "5", "robot": "icubSim"},
        **{"name": "/icubSim/icubSim", "folder": "a$b"},
    }
    for text, cause in (
        ("[include mine.ini]", "includes itself"),
        ("[include group gone.ini]", "cannot read"),
        ("robot ${NO_SUCH_VARIABLE}", "NO_SUCH_VARIABLE is not set"),
    ):
        path.write_text(text)
        with pytest.raises(UserError, match=cause):
            read_ini(path)


def test_a_huge_table_is_refused_before_it_is_read(tmp_path):
    with (tmp_path / "labels.csv").open("wb") as file:
        file.truncate(239 * 2**20)
    with pytest.raises(UserError, match="limit of 32 MB"):
        read_table(tmp_path / "labels.csv", ("file",))
