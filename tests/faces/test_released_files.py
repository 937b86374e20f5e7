"""What users stored with a release still works. That release's own code writes the files."""

import pytest
import yaml
from support import BROAD_SMILERS, run_released, table, write_video

from emotion_module import Pipeline, Settings
from emotion_module.config.ini import read_ini
from emotion_module.config.resolver import CONF, resolve
from emotion_module.lab.trial_log import Trial, append_trial, read_trials
from emotion_module.media.sources import open_source
from emotion_module.training.common.recipe import read_recipe


def test_a_fine_tuned_model(release, data, woman, tmp_path):
    clips = {"01": "neutral", "03": "sad"}  # taught wrongly on purpose, so that it shows
    rows = [f"{data}/javanese/06-0{n}-{k}_01.mp4,{v}" for n in "123" for k, v in clips.items()]
    (tmp_path / "labels.csv").write_text("\n".join(["file,label", *rows]))
    model = tmp_path / "ours.onnx"
    train = ("train", "finetune", "--data", tmp_path, "--work", tmp_path / "w", "--output", model)
    run_released(release, "-m", "emotion_module", *train)

    def longest_shown(pipeline):
        for start, take in ((0, "01"), (4, "03")):  # at rest first
            frames = open_source(data / "javanese" / f"06-04-{take}_01.mp4").frames
            shown = [pipeline.process(frame, start + time).expression for frame, time in frames]
        return max(shown, key=shown.count)

    assert longest_shown(Pipeline(model=model)) == "ang" != longest_shown(Pipeline())
    assert (
        Pipeline(model=model, recognizer="both").process_still(woman["sad"]).faces[0].action_units
    )


@pytest.mark.parametrize("name", ("default", "paper"))
def test_its_shipped_recognisers(release, woman, name):
    pipeline = Pipeline(model=release / "models" / f"{name}.onnx")
    assert pipeline.process(woman["smiling"], 0).expression == "hap"


def test_its_settings_mappings_and_unit_table(release, woman):
    conf = release / "app" / "conf"
    assert Settings(**read_ini(conf / "emotionModule.ini")) == Settings()
    for name, shown in (("paper", "ang"), ("mirror", "sad")):
        pipeline = Pipeline(mapping=conf / f"{name}.yaml")
        assert pipeline.process_still(woman["sad"]).expression == shown
    pipeline = Pipeline(recognizer="facs", units=conf / "action_units.yaml")
    result = pipeline.process_still(woman["smiling"])
    assert result.expression == "hap" and result.faces[0].action_units["AU12"] > 0.3


def test_its_recipes(release):
    paths = list((release / "models" / "recipes").iterdir())
    assert {read_recipe(path).kind for path in paths} >= {"cccnn", "follower", "finetune"}


def test_its_experiment_log_is_read_and_added_to(release, cli, tmp_path):
    log, first = tmp_path / "trials.csv", Trial("=ann", "1", "positive", "positive", 0.4)
    code = f"from emotion_module.lab.trial_log import *; append_trial(Path({str(log)!r}), {first})"
    run_released(release, "-c", code)
    second = Trial("bob", "1", "neutral", "no face", None)
    append_trial(log, second)
    assert read_trials(log) == [first, second] and "50.0%" in cli("experiment", log)[1]


def test_training_both_says_that_it_is_gone(release, cli):
    for recipe in ("both", release / "models" / "recipes" / "both.yaml"):
        status, _, messages = cli("train", recipe)
        assert status == 1 and "nothing to train any more" in messages


@pytest.mark.parametrize("name", ("r.csv", "r.jsonl"))
def test_its_results_are_reported(release, woman, cli, tmp_path, name):
    video = write_video(tmp_path / "ann.avi", [woman["smiling"]] * 20, fps=10)
    run_released(release, "-m", "emotion_module", "analyze", video, "--output", tmp_path / name)
    assert cli("report", tmp_path / name, "--output", tmp_path)[0] == 0
    (row,) = table(tmp_path / "summary.csv")
    keys = ("participant", "seconds", "positive", "robot_smiling", "speaking")
    assert [row[key] for key in keys] == [f"{tmp_path.name}/ann", "2.0", "1.0", "1.0", ""]


def test_a_unit_table_edited_from_it(release, london, tmp_path):
    table = yaml.safe_load((release / "app" / "conf" / "action_units.yaml").read_text())
    table["units"]["AU25"]["full"] *= 100
    (tmp_path / "mine.yaml").write_text(yaml.safe_dump(table))
    pipeline = Pipeline(recognizer="facs", units=tmp_path / "mine.yaml")
    faces = [[pipeline.process_still(x).faces[0] for x in london[i]] for i in BROAD_SMILERS]
    assert sum([face.label for face in pair] == ["neutral", "positive"] for pair in faces) >= 17
    assert 0 < max(smile.unit_intensities["AU25"] for _, smile in faces) < 0.05


def test_an_imported_unit_table_counts_only_if_it_was_edited_or_is_named(release, tmp_path):
    copy = tmp_path / "action_units.yaml"
    copy.write_bytes((release / "app" / "conf" / copy.name).read_bytes())
    assert resolve("units", "action_units", [tmp_path]) == CONF / copy.name
    assert resolve("units", copy) == copy
    copy.write_text(copy.read_text().replace("neutral_level: 0.", "neutral_level: 0.1"))
    assert resolve("units", "action_units", [tmp_path]) == copy
