import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import binomtest

from emotion_module.datasets.sample import Sample
from emotion_module.errors import UserError
from emotion_module.evaluation.false_reactions import false_reactions
from emotion_module.evaluation.observe import Observed
from emotion_module.evaluation.protocols import run_protocol, split
from emotion_module.evaluation.scores import Answer, score, score_observed, wilson_interval
from emotion_module.labels import VALENCES
from emotion_module.results import Face


def invented(people, rng):
    """The recogniser knows nothing, but one feature of each face tells its label."""
    observed = []
    for index in range(6 * people):
        features = np.eye(3)[index % 3] + rng.normal(0, 0.1, 3)
        valence = dict.fromkeys(VALENCES, 1 / 3)
        face = Face(valence, features=features, id=1, box=(0, 0, 1, 1), label="neutral")
        sample = Sample(str(index), (), VALENCES[index % 3], f"p{index // 6}")
        observed.append(Observed(sample, [face], is_clip=False))
    return observed


@given(st.integers(0, 200), st.integers(1, 200))
def test_intervals_are_wilsons(right, wrong):
    expected = binomtest(right, right + wrong).proportion_ci(method="wilson")
    assert wilson_interval(right, right + wrong) == pytest.approx(expected, abs=1e-6)


def test_balanced_accuracy_weighs_classes_equally():
    answers = [Answer("neutral", "neutral", "a")] * 9 + [Answer("positive", "neutral", "b")]
    scores = score(answers, VALENCES)
    assert (scores["accuracy"], scores["balanced_accuracy"]) == (0.9, 0.5)
    assert scores["people"]["b"]["accuracy"] == 0
    assert scores["confusion"]["positive"]["neutral"] == 1


def test_no_face_is_wrong_and_not_neutral():
    scores = score_observed([Observed(Sample("a", (), "neutral"), [], False)])["valence"]
    assert (scores["accuracy"], scores["confusion"]["neutral"]["no face"]) == (0, 1)


@given(st.integers(2, 12), st.integers(0, 99))
def test_a_split_keeps_people_apart(people, seed):
    rng = np.random.default_rng(seed)
    parts = split(invented(people, rng), 0.6, True, rng)
    one, other = ({seen.sample.subject for seen in part} for part in parts)
    assert one and other and not one & other and len(one | other) == people


def test_a_split_refuses_unnamed_people():
    with pytest.raises(UserError, match="names its subject"):
        split([Observed(Sample("a", (), "neutral"), [], False)], 0.6, True, None)


def test_both_protocols_learn_from_the_features():
    rng = np.random.default_rng(0)
    for training in (None, invented(4, rng)):
        figures = run_protocol(invented(5, rng), training, repeats=3, by_person=True)
        assert figures["accuracy"]["runs"] == [1, 1, 1]


def test_false_reactions_weigh_people_equally():
    def clip(person, labels):
        faces = [Face({}, id=1, box=(0, 0, 1, 1), label=label) for label in labels]
        return Observed(Sample(person, (), "neutral", person), faces, True, fps=1)

    long, short = ["neutral"] * 60, ["positive", "neutral", "negative", "negative"]
    figures = false_reactions([clip("a", long), clip("b", short)])
    assert (figures["not_neutral"], figures["negative"], figures["per_minute"]) == (0.375, 0.25, 15)
