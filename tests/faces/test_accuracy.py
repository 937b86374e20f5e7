"""The shipped models' figures, through `evaluate`."""

import json

import pytest

from emotion_module.config.resources import MODELS


@pytest.fixture
def evaluate(cli, data, tmp_path):
    def run(dataset, *flags):
        status, _, messages = cli(
            "evaluate", data / dataset, "--output", tmp_path / "s.json", *flags
        )
        assert status == 0, messages
        return json.loads((tmp_path / "s.json").read_text())

    return run


def test_every_model_is_small_and_has_a_recipe():
    models = list(MODELS.glob("*.onnx"))
    assert len(models) == 5
    for path in models:
        assert path.stat().st_size < 5e6 and (MODELS / "recipes" / f"{path.stem}.yaml").is_file()


def test_the_default_on_ferplus(evaluate, tmp_path):
    scores = evaluate("ferplus", "--plot", tmp_path / "confusion.png")["cold_start"]
    assert scores["valence"]["accuracy"] >= 0.86 and scores["emotions"]["accuracy"] >= 0.83
    assert (tmp_path / "confusion.png").read_bytes().startswith(b"\x89PNG")


def test_the_papers_network_on_ferplus(evaluate):
    scores = evaluate("ferplus", "--model", "paper")["cold_start"]
    assert scores["valence"]["accuracy"] >= 0.76 and "emotions" not in scores


def test_lone_images_of_strangers(evaluate):
    recall = evaluate("london")["cold_start"]["label"]["recall"]
    assert recall["neutral"]["accuracy"] >= 0.95 and recall["positive"]["accuracy"] >= 0.7


@pytest.mark.parametrize("recognizer", ("cccnn", "facs"))
def test_the_papers_protocol(evaluate, recognizer):
    report = evaluate("london", "--protocol", "60/40", "--recognizer", recognizer)
    assert len(report["accuracy"]["runs"]) == 30 and report["accuracy"]["mean"] > 0.8


def test_clips_are_scored_cold_and_after_a_neutral_one(cli, data, tmp_path):
    rows = [
        ("06-01-01", "neutral"),
        ("06-02-01", "neutral"),
        ("06-01-03", "happy"),
        ("gone", "sad"),
    ]
    lines = [f"{data / 'javanese' / name}_01.mp4,{label},six" for name, label in rows]
    (tmp_path / "labels.csv").write_text("\n".join(["file,label,subject", *lines]))
    status, output, messages = cli("evaluate", tmp_path)
    assert status == 1 and "gone_01.mp4 does not exist" in messages
    cold, warm = output.split("== after neutral")
    assert "six" in cold and "100.0%" in warm.splitlines()[2] and "n=3" in warm.splitlines()[2]
