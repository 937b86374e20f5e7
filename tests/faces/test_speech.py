"""Calm talkers whom the default model never learned from, and smiles that are not speech."""

import json

import cv2
import numpy as np
import pytest
from camera import SimulatedCamera
from support import BROAD_SMILERS, film

from emotion_module import Pipeline
from emotion_module.config.resolver import resolve
from emotion_module.datasets.folder import read_folder
from emotion_module.training.common.recipe import read_recipe

UNSEEN = read_recipe(resolve("recipe", "default")).held_out_people


@pytest.fixture
def evaluate(cli, data, tmp_path):
    def run(people, *flags):
        clips = {clip.subject: clip for clip in read_folder(data / "calm-talk")}
        rows = [f"{clips[person].content},neutral,{person}" for person in people]
        (tmp_path / "labels.csv").write_text("\n".join(["file,label,subject", *rows]))
        status, output, messages = cli(
            "evaluate", tmp_path, "--output", tmp_path / "s.json", *flags
        )
        assert status == 0 and "false reactions on neutral video" in output, messages
        return json.loads((tmp_path / "s.json").read_text())["false_reactions"]

    return run


def test_calm_talk_gets_no_reaction(evaluate):
    figures = evaluate(UNSEEN)
    assert figures["not_neutral"] <= 0.02 and figures["negative"] <= 0.005
    assert (
        np.mean([own["speaking"] for who, own in figures["people"].items() if "address" in who])
        > 0.8
    )


def test_a_model_with_no_speech_output_gets_the_simple_test(evaluate):
    assert (
        evaluate([who for who in UNSEEN if "address" in who], "--model", "paper")["speaking"] > 0.6
    )


def test_a_growing_smile_is_not_speech_and_its_strength_grows(london):
    pipeline, camera, speaking, strengths = Pipeline(), SimulatedCamera(320, 240), [], []
    for rest, smile in (london[index] for index in BROAD_SMILERS[:10]):

        def scene(time, rest=rest, smile=smile):
            share = min(max(time - 1.5, 0) / 0.5, 1)
            return camera.shoot(
                [camera.swaying(cv2.addWeighted(rest, 1 - share, smile, share, 0), time)]
            )

        pipeline.reset()
        faces = [result.faces[0] for result in film(pipeline, scene, 3, fps=20)]
        speaking += [face.speaking for face in faces[30:]]
        strengths.append([faces[index].smile for index in (25, 35, -1)])
    at_rest, half, whole = np.mean(strengths, axis=0)
    assert np.mean(speaking) <= 0.05 and at_rest + 0.05 < half < whole - 0.1 < 0.85


def test_evaluate_says_when_a_recipe_learned_from_the_folder(cli, data, tmp_path):
    folder = tmp_path / "calm-talk"
    folder.mkdir()
    for person, warned in (("grid-s3", True), ("grid-s6", False)):
        row = f"{data}/calm-talk/{person}.mp4,neutral,{person}"
        (folder / "labels.csv").write_text(f"file,label,subject\n{row}")
        assert ("learned from 1 of these" in cli("evaluate", folder)[1]) == warned
