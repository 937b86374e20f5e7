"""The CCCNN paper's experiments: 60/40 within a corpus, and one corpus against another."""

import statistics
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.random import Generator
from tqdm import tqdm

from emotion_module.errors import UserError
from emotion_module.evaluation.last_layer import Correction
from emotion_module.evaluation.observe import Observed
from emotion_module.evaluation.scores import NO_FACE, Answer, score
from emotion_module.labels import VALENCE_OF, VALENCES, group_by_valence, most_probable

TRAINING_SHARE = 0.6
# Mean accuracy and deviation, in percent, by training and test corpus (Barros et al. 2015).
PAPER = {
    ("CK+", "CK+"): (92.5, 2.5),
    ("CAM3D", "CAM3D"): (86.29, 1.8),
    ("CK+", "CAM3D"): (70.5, 3.3),
    ("CAM3D", "CK+"): (79.5, 3.1),
}

Split = tuple[list[Observed], list[Observed]]


def split(observed: Sequence[Observed], share: float, by_person: bool, rng: Generator) -> Split:
    """A random `share` of the people, or of the samples, and the rest."""
    keys = [seen.sample.subject if by_person else seen.sample.name for seen in observed]
    if None in keys:
        raise UserError(
            "people cannot be kept apart unless every sample names its subject; add a 'subject' "
            "column, or give --mix-people"
        )
    groups = sorted(set(map(str, keys)))
    if len(groups) < 2:
        raise UserError(f"a split needs at least two {'people' if by_person else 'samples'}")
    count = min(max(round(share * len(groups)), 1), len(groups) - 1)
    chosen = {groups[index] for index in rng.permutation(len(groups))[:count]}
    keyed = list(zip(keys, observed, strict=True))
    return [s for key, s in keyed if key in chosen], [s for key, s in keyed if key not in chosen]


def check_apart(training: Sequence[Observed], test: Sequence[Observed]) -> None:
    one, other = ({seen.sample.subject for seen in part} - {None} for part in (training, test))
    if shared := one & other:
        raise UserError(
            f"both corpora have a subject '{min(map(str, shared))}'; rename it if they differ, "
            "or give --mix-people"
        )


def score_corrected(correction: Correction, test: Sequence[Observed]) -> dict[str, Any]:
    answers = [
        Answer(
            VALENCE_OF[seen.sample.label],
            most_probable(group_by_valence(correction.apply(seen))) if seen.faces else NO_FACE,
        )
        for seen in test
    ]
    return score(answers, VALENCES)


def run_protocol(
    test: Sequence[Observed], training: Sequence[Observed] | None, repeats: int, by_person: bool
) -> dict[str, Any]:
    """With no `training` corpus, each repeat splits `test` anew; with one, it resamples that."""
    runs = []
    for seed in tqdm(range(repeats), "repeats", disable=None, leave=False):
        rng = np.random.default_rng(seed)
        if training is None:
            learned_from, unseen = split(test, TRAINING_SHARE, by_person, rng)
        else:
            draws = rng.integers(len(training), size=len(training))
            learned_from, unseen = [training[index] for index in draws], list(test)
        runs.append(score_corrected(Correction.fit(learned_from), unseen))
    return {
        figure: {
            "mean": statistics.fmean(values := [run[figure] for run in runs]),
            "deviation": statistics.stdev(values) if repeats > 1 else 0.0,
            "runs": values,
        }
        for figure in ("accuracy", "balanced_accuracy")
    }
