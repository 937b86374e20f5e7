"""The shipped models' figures, through `evaluate`."""

import json

import pytest
from camera import SimulatedCamera
from support import write_video

from emotion_module.config.resolver import MODELS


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
    assert len(models) == 7
    for path in models:
        assert path.stat().st_size < 5e6 and (MODELS / "recipes" / f"{path.stem}.yaml").is_file()


def test_the_default_on_ferplus(evaluate, tmp_path):
    scores = evaluate("ferplus", "--plot", tmp_path / "confusion.png")["cold_start"]
    assert scores["valence"]["accuracy"] >= 0.86 and scores["emotions"]["accuracy"] >= 0.83
    by_majority = scores["emotions_by_majority"]
    assert by_majority["count"] < scores["emotions"]["count"] and by_majority["accuracy"] >= 0.85
    assert (tmp_path / "confusion.png").read_bytes().startswith(b"\x89PNG")


def test_the_papers_network_on_ferplus(evaluate):
    scores = evaluate("ferplus", "--model", "paper")["cold_start"]
    assert scores["valence"]["accuracy"] >= 0.76 and "emotions" not in scores


def test_lone_images_of_strangers(evaluate):
    recall = evaluate("london")["cold_start"]["label"]["recall"]
    assert recall["neutral"]["accuracy"] >= 0.95 and recall["positive"]["accuracy"] >= 0.7


@pytest.mark.parametrize("recognizer", ("cccnn", "facs"))
def test_the_papers_protocol_learns(cli, data, tmp_path, recognizer):
    """Smiles are called negative here, which the recogniser cannot know without learning."""
    rows = (data / "london" / "labels.csv").read_text().replace("happiness", "anger").splitlines()
    lines = [rows[0], *(f"{data / 'london'}/{row}" for row in rows[1:])]
    (tmp_path / "labels.csv").write_text("\n".join(lines))
    flags = ("--protocol", "60/40", "--recognizer", recognizer, "--output", tmp_path / "s.json")
    assert cli("evaluate", tmp_path, *flags)[0] == 0
    accuracy = json.loads((tmp_path / "s.json").read_text())["accuracy"]
    assert len(accuracy["runs"]) == 30 and accuracy["mean"] > 0.65


def test_a_neutral_clip_first_lets_fainter_smiles_be_seen(cli, london, tmp_path):
    camera, rows = SimulatedCamera(320, 240), ["file,label,subject", "gone.avi,sad,nobody"]
    for person, pictures in enumerate(london[:20]):
        for label, picture in zip(("neutral", "happy"), pictures, strict=True):
            frames = [camera.shoot([camera.swaying(picture, n / 5)]) for n in range(8)]
            write_video(tmp_path / f"{person}-{label}.avi", frames, fps=5)
            rows.append(f"{person}-{label}.avi,{label},{person}")
    (tmp_path / "labels.csv").write_text("\n".join(rows))

    def smiles_seen(*flags):
        status, _, messages = cli("evaluate", tmp_path, "--output", tmp_path / "s.json", *flags)
        assert status == 1 and "gone.avi does not exist" in messages
        scores = json.loads((tmp_path / "s.json").read_text())
        recalls = (scores[key]["label"]["recall"] for key in ("cold_start", "after_neutral"))
        return [recall["positive"]["accuracy"] for recall in recalls]

    (cold, after_neutral), (_, without_rest) = smiles_seen(), smiles_seen("--baseline", "false")
    assert after_neutral >= max(cold, without_rest) + 0.1
