"""Trains the default recogniser: stills first, then motion."""

import json
from pathlib import Path

import numpy as np
import torch
from torch.nn import functional

from emotion_module.datasets.corpus import open_corpus
from emotion_module.errors import UserError
from emotion_module.evaluation.observe import Observed, observe_after_neutral, observe_cold
from emotion_module.evaluation.report import describe_scores
from emotion_module.evaluation.scores import score_observed
from emotion_module.labels import EMOTIONS
from emotion_module.pipeline import Pipeline
from emotion_module.recognizers.cccnn.network import Inputs
from emotion_module.training.cccnn.networks import DefaultNetwork, StillNetwork
from emotion_module.training.cccnn.second_stage import shaken_stills, train_motion
from emotion_module.training.cccnn.sequences import Clip, encode_clips
from emotion_module.training.common.export import export
from emotion_module.training.common.pretrain import StillPool, plain_faces, pretrain, targets_of
from emotion_module.training.common.quantise import quantise
from emotion_module.training.common.recipe import Job
from emotion_module.vision.history import FRAMES

# All the heavy ones. The first layer has one input, and is faster as it is.
INTEGER_LAYERS = (*(f"face_channel.{index}/" for index in range(1, 5)), "cross_channel")


def _calibrate(still: StillNetwork, faces: torch.Tensor, targets: torch.Tensor) -> None:
    """Trained on shares of votes, the network is too unsure of the most voted emotion."""
    with torch.no_grad():
        logits, most_voted = still(faces), targets.argmax(dim=1)
        scales = torch.linspace(0.5, 2.5, 41)
        best = min(
            scales, key=lambda scale: functional.cross_entropy(scale * logits, most_voted).item()
        )
        still.output.weight.mul_(best)
        still.output.bias.mul_(best)


def train(job: Job) -> None:
    recipe = job.recipe
    face_region, motion_region = job.region("face_region"), job.region("motion_region")
    inputs = Inputs(
        face_region, FRAMES - 1, motion_region, "differences", recipe.motion_follows_face
    )
    samples = open_corpus(job.data / recipe.clips).samples
    if not all(sample.subject and sample.label in EMOTIONS for sample in samples):
        raise UserError(f"each clip in {recipe.clips} needs a subject and a basic emotion")
    pool = StillPool.load(job)
    still = pretrain(job, pool).requires_grad_(False)
    faces = plain_faces(pool.held_out, face_region)
    _calibrate(still, faces, targets_of(pool.held_out))
    still.output.bias[EMOTIONS.index("happiness")] += recipe.smile_bias
    torch.manual_seed(recipe.seed)
    untaught = DefaultNetwork(still).eval()
    clips = encode_clips(untaught, inputs, samples)
    made_up = shaken_stills(
        untaught, inputs, pool, recipe.made_up_sequences, np.random.default_rng(recipe.seed)
    )

    stillness = np.zeros((len(faces), *made_up.motion.shape[1:]), np.float32)
    calibration = {"face": faces.numpy(), "motion": stillness}

    def finish(clips: list[Clip], path: Path) -> None:
        torch.manual_seed(recipe.seed)
        rng = np.random.default_rng(recipe.seed)
        network = train_motion(untaught, clips, made_up, recipe.motion_steps, rng)
        metadata = job.describe(kind="cccnn", classes=EMOTIONS, **inputs._asdict())
        examples = {"face": faces[:8], "motion": made_up.motion[:8]}
        export(network, examples, ["logits", "hidden"], metadata, job.work / "float.onnx")
        quantise(
            job.work / "float.onnx",
            path,
            INTEGER_LAYERS,
            calibration,
            "logits",
            lambda a: a.argmax(1),
        )

    finish(clips, job.output)
    if recipe.cross_validate:
        seen: dict[str, list[Observed]] = {}
        for fold, subject in enumerate(sorted({str(sample.subject) for sample in samples})):
            path = job.work / f"fold-{fold}.onnx"
            finish([clip for clip in clips if clip.sample.subject != subject], path)
            own = [sample for sample in samples if sample.subject == subject]
            pipeline = Pipeline(model=path)
            cold = list(observe_cold(pipeline, own))
            seen.setdefault("cold_start", []).extend(cold)
            seen.setdefault("after_neutral", []).extend(observe_after_neutral(pipeline, cold))
            seen.setdefault("without_baseline", []).extend(
                observe_cold(Pipeline(model=path, baseline=False), own)
            )
        scores = {condition: score_observed(observed) for condition, observed in seen.items()}
        print("Each person's clips, scored by a model whose second stage never saw that person:")
        print("\n\n".join(describe_scores(*condition) for condition in scores.items()))
        (job.work / "cross_validation.json").write_text(
            json.dumps({"version": 1, **scores}, indent=1)
        )
