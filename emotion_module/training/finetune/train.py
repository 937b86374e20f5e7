"""Adapts a trained CCCNN to a lab's own recordings. It needs neither PyTorch nor the corpora."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import onnx
from onnx import numpy_helper

from emotion_module.behavior.policy import Policy
from emotion_module.config.resolver import resolve
from emotion_module.core.model_file import ModelFile
from emotion_module.datasets.corpus import open_corpus
from emotion_module.datasets.sample import Sample
from emotion_module.errors import UserError
from emotion_module.evaluation.last_layer import Correction
from emotion_module.evaluation.learned_from import fingerprint
from emotion_module.evaluation.observe import Observed, observe_after_neutral, observe_cold
from emotion_module.evaluation.protocols import split
from emotion_module.evaluation.report import rate_line
from emotion_module.evaluation.scores import score_observed
from emotion_module.pipeline import Pipeline
from emotion_module.training.common.onnx_file import save_model
from emotion_module.training.common.recipe import Job

TRAINING_SHARE = 0.7
# What is learned must pass the rule's ceiling, or a person's rest could cancel it.
MARGIN = max(*Policy.silent.ceiling, *Policy.speaking.ceiling) + Policy.let_go


def _save_corrected(base: Path, observed: Sequence[Observed], job: Job, path: Path) -> None:
    model, metadata = onnx.load(base), ModelFile(base, "cccnn").metadata
    strangers = np.array(metadata["strangers"]) if "strangers" in metadata else None
    correction = Correction.fit(observed, MARGIN, strangers)
    last = next(node for node in model.graph.node if "logits" in node.output)
    stored = {tensor.name: tensor for tensor in model.graph.initializer}
    for name, change in zip(last.input[1:], (correction.weights.T, correction.bias), strict=True):
        changed = (numpy_helper.to_array(stored[name]) + change).astype(np.float32)
        stored[name].CopyFrom(numpy_helper.from_array(changed, name))
    metadata["training_data"] += f" Fine-tuned on {job.recipe.credit or 'a labelled folder'}."
    fingerprints = (fingerprint(seen.sample) for seen in observed)
    metadata["learned_from"] = sorted({*metadata.get("learned_from", ()), *fingerprints})
    save_model(model, metadata, path)


def _as_the_robot_meets_them(model: Path, samples: Sequence[Sample]) -> list[Observed]:
    """After a neutral clip of the same person where there is one, else from a cold start."""
    pipeline = Pipeline(model=model)
    cold = list(observe_cold(pipeline, samples))
    return list(
        ({seen.sample: seen for seen in (*cold, *observe_after_neutral(pipeline, cold))}).values()
    )


def train(job: Job) -> None:
    base = resolve("model", job.recipe.base)
    samples = open_corpus(job.data / job.recipe.clips, "Training").samples
    observed = list(observe_cold(Pipeline(model=base, baseline=False), samples))
    if len(observed) < len(samples):
        raise UserError(
            f"{len(samples) - len(observed)} files could not be read; mend or unlist them"
        )
    by_person = all(s.subject for s in samples) and len({s.subject for s in samples}) > 1
    learned_from, held_out = split(
        observed, TRAINING_SHARE, by_person, np.random.default_rng(job.recipe.seed)
    )
    trial = job.work / "trial.onnx"
    _save_corrected(base, learned_from, job, trial)
    unseen = [seen.sample for seen in held_out]
    if by_person:
        print(
            f"Valence on people held out ({', '.join(sorted({str(s.subject) for s in unseen}))}):"
        )
    else:
        print("Valence on files held out (without two named subjects, their people were seen):")
    balanced = {}
    for name, model in (("before", base), ("after", trial)):
        scores = score_observed(_as_the_robot_meets_them(model, unseen))["valence"]
        balanced[name] = scores["balanced_accuracy"]
        print(f"{rate_line(name, scores)}  balanced {balanced[name]:.1%}")
    if balanced["after"] <= balanced["before"]:
        print(
            "Fine-tuning did not help there; for strangers, keep the model that you started from."
        )
    _save_corrected(base, observed, job, job.output)
    print("The saved model has learned from every file, those held out above included.")
