"""Decisions, on scripted timelines in seconds."""

from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import changes

from emotion_module.behavior.attention import Attention
from emotion_module.behavior.mapping import ExpressionMapping
from emotion_module.behavior.steadier import MIN_HOLD, Steadier
from emotion_module.config.resources import CONF
from emotion_module.core.timeline import Timeline
from emotion_module.errors import UserError
from emotion_module.labels import EMOTIONS, group_by_valence

RATES = (15, 30, 60)


def play(script, fps):
    """`script` is (seconds, emotion, probability); the rest of the probability is neutral's."""
    steadier, decisions = Steadier(), []
    for seconds, emotion, probability in script:
        emotions = dict.fromkeys(EMOTIONS, 0.0) | {"neutral": 1 - probability}
        emotions[emotion] += probability
        for _ in range(round(seconds * fps)):
            steadier.update(group_by_valence(emotions), emotions, 1 / fps, 0.55)
            decisions.append((steadier.label, steadier.emotion))
    return decisions


def labels(script, fps):
    return [label for label, _ in play(script, fps)]


@pytest.mark.parametrize("fps", RATES)
def test_a_broad_smile_is_answered_within_150_ms(fps):
    assert labels([(1, "happiness", 0.97)], fps).index("positive") / fps <= 0.15


@pytest.mark.parametrize("fps", RATES)
def test_the_brief_shapes_of_speech_change_nothing(fps):
    syllables = [(0.13, "surprise", 0.9), (0.13, "neutral", 1), (0.13, "anger", 0.9)] * 20
    assert set(labels(syllables, fps)) == {"neutral"}


@pytest.mark.parametrize("fps", RATES)
def test_an_unsure_reading_stays_neutral(fps):
    assert set(labels([(10, "anger", 0.52)], fps)) == {"neutral"}


@pytest.mark.parametrize("fps", RATES)
def test_a_smile_that_wavers_at_the_threshold_is_held_and_then_let_go(fps):
    script = [(1, "happiness", 0.9), *[(0.2, "happiness", 0.45), (0.2, "happiness", 0.6)] * 10]
    assert changes(labels([*script, (0.6, "neutral", 1)], fps)) == [
        "neutral",
        "positive",
        "neutral",
    ]


def test_a_frown_follows_a_smile_with_no_neutral_between():
    script = [(1, "happiness", 0.95), (1, "anger", 0.95)]
    assert changes(labels(script, 30)) == ["neutral", "positive", "negative"]


def test_a_frown_is_let_go_even_while_a_doubtful_surprise_builds():
    assert labels([(1, "anger", 0.95), (0.5, "surprise", 0.6)], 30)[-1] == "neutral"


def test_the_basic_emotion_changes_within_a_valence():
    emotions = [emotion for _, emotion in play([(2, "sadness", 0.9), (2, "anger", 0.9)], 30)]
    assert changes(emotions) == ["neutral", "sadness", "anger"]


@given(
    st.lists(st.tuples(st.floats(0.02, 0.8), st.sampled_from(EMOTIONS), st.floats(0, 1))),
    st.sampled_from(RATES),
)
def test_no_expression_is_shown_for_only_an_instant(script, fps):
    shown = labels(script, fps)
    starts = [i for i in range(1, len(shown)) if shown[i] != shown[i - 1]]
    for start, end in pairwise(starts):
        assert (end - start) / fps >= (MIN_HOLD - 1e-6 if shown[start] != "neutral" else 0.299)


def test_attention_takes_the_nearest_and_is_not_stolen():
    attention = Attention()
    assert attention.update({1: 40, 2: 60}, {1, 2}, 0.0, 1.0) == 2
    assert attention.update({1: 40, 2: 60, 3: 200}, {1, 2, 3}, 0.1, 1.0) == 2
    assert attention.update({1: 40, 3: 200}, {1, 2, 3}, 1.0, 1.0) == 2
    assert attention.update({1: 40, 3: 200}, {1, 2, 3}, 1.2, 1.0) == 3
    assert attention.update({}, {3}, 2.3, 1.0) is None


@given(st.lists(st.dictionaries(st.integers(1, 4), st.floats(20, 200))))
def test_attention_never_leaves_a_person_who_is_in_view(views):
    attention, before = Attention(), None
    for step, sizes in enumerate(views):
        now = attention.update(sizes, range(5), step * 0.3, 1.0)
        assert now == before or (before not in sizes and (now in sizes or not sizes))
        before = now


def test_the_shipped_mappings():
    paper, mirror = (ExpressionMapping.read(CONF / f"{n}.yaml") for n in ("paper", "mirror"))
    cases = [
        ("positive", "surprise"),
        ("negative", "sadness"),
        ("negative", None),
        ("neutral", None),
    ]
    assert [paper.expression(*case) for case in cases] == ["hap", "ang", "ang", "neu"]
    assert [mirror.expression(*case) for case in cases] == ["sur", "sad", "ang", "neu"]


def test_a_mapping_as_windows_saves_it(tmp_path):
    path = tmp_path / "mine.yaml"
    path.write_bytes("\ufeffPositive: HAP\r\n\r\nNEGATIVE : sad \r\nneutral: 'neu'\r\n".encode())
    assert ExpressionMapping.read(path).expression("negative", None) == "sad"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("postive: hap", "did you mean 'positive'"),
        ("positive: happ", "did you mean 'hap'"),
        ("positive: hap", "no expression for 'negative'"),
        ("positive: hap\npositive: sad", "twice"),
        ("version: 2", "format version 2"),
        ("- a", "key: value"),
        ("a: [", "not valid YAML"),
    ],
)
def test_a_bad_mapping_names_its_cause(tmp_path, text, cause):
    (tmp_path / "bad.yaml").write_text(text)
    with pytest.raises(UserError, match=cause):
        ExpressionMapping.read(tmp_path / "bad.yaml")


@given(st.lists(st.floats(-1e12, 1e12), min_size=2))
def test_time_moves_forward_whatever_the_stamps(stamps):
    timeline = Timeline()
    times = [timeline.advance(stamp)[0] for stamp in stamps]
    assert times == sorted(set(times))
