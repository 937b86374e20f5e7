"""Fits what each action unit adds to the CCCNN's answer, on clips that follow a neutral one."""

from collections.abc import Sequence
from dataclasses import replace

import yaml

from emotion_module.core.files import replacing
from emotion_module.datasets.corpus import open_corpus
from emotion_module.evaluation.last_layer import Correction
from emotion_module.evaluation.observe import Observed, observe_after_neutral
from emotion_module.labels import ACTION_UNITS, EMOTIONS
from emotion_module.pipeline import Pipeline
from emotion_module.recognizers.combined import WEIGHTS_VERSION
from emotion_module.training.common.recipe import Job

HEADER = f"""\
# Made by 'emotion-module train both': what each unit adds to the logits of
# {", ".join(EMOTIONS)}.
"""


def with_units(cccnn: Sequence[Observed], facs: Sequence[Observed]) -> list[Observed]:
    """The CCCNN's answers, with the same frames' action units as their features."""
    joined = []
    for seen, explained in zip(cccnn, facs, strict=True):
        pairs = zip(seen.faces, explained.faces, strict=True)
        joined.append(replace(seen, faces=[replace(f, features=e.features) for f, e in pairs]))
    return joined


def train(job: Job) -> None:
    clips = [Observed(s, [], True) for s in open_corpus(job.data / job.recipe.clips).samples]
    pipelines = Pipeline(model=job.recipe.base), Pipeline(recognizer="facs")
    correction = Correction.fit(
        with_units(*(list(observe_after_neutral(p, clips)) for p in pipelines))
    )
    content = {
        "version": WEIGHTS_VERSION,
        "credit": job.recipe.credit,
        "bias": correction.bias.round(3).tolist(),
        "weights": dict(zip(ACTION_UNITS, correction.weights.round(3).tolist(), strict=True)),
    }
    with replacing(job.output) as partial:
        partial.write_text(
            HEADER + yaml.safe_dump(content, sort_keys=False, default_flow_style=None)
        )
