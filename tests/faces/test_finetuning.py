"""Fine-tuning, scored on clips that it did not learn from."""

import json

from emotion_module.datasets.folder import read_folder


def test_what_is_learned_reaches_the_robot_with_default_settings(cli, data, tmp_path):
    """From a cold start, where a person's rest is the expression itself and could cancel it."""
    tables = {"taught": ["file,label,subject"], "unseen": ["file,label,subject"]}
    for clip in read_folder(data / "javanese"):
        if clip.subject in ("actor01", "actor06") and clip.label in (
            "neutral",
            "happiness",
            "anger",
        ):
            sentence = clip.name.split("-")[1]
            part = "taught" if sentence in ("01", "02") else "unseen"
            tables[part].append(f"{clip.content},{clip.label},{clip.subject}")
    for part, rows in tables.items():
        (tmp_path / part).mkdir()
        (tmp_path / part / "labels.csv").write_text("\n".join(rows))
    model, report = tmp_path / "ours.onnx", tmp_path / "scores.json"
    flags = ("--data", tmp_path / "taught", "--output", model, "--work", tmp_path / "work")
    assert cli("train", "finetune", *flags)[0] == 0

    def right(name):
        assert cli("evaluate", tmp_path / "unseen", "--model", name, "--output", report)[0] == 0
        return json.loads(report.read_text())["cold_start"]["label"]["accuracy"]

    assert right(model) >= right("default") + 0.15
    assert "learned from" not in cli("evaluate", tmp_path / "unseen", "--model", model)[1]
    assert "learned from 12 of" in cli("evaluate", tmp_path / "taught", "--model", model)[1]
    assert cli("evaluate", data / "ferplus", "--model", model, "--output", report)[0] == 0
    assert json.loads(report.read_text())["cold_start"]["valence"]["accuracy"] >= 0.82  # strangers
