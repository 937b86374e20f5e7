"""The names of emotions, units and expressions, and the CCCNN paper's grouping by valence."""

from collections.abc import Mapping

from emotion_module.errors import unknown_name

EMOTIONS = ("neutral", "happiness", "surprise", "sadness", "anger", "disgust", "fear", "contempt")
VALENCES = ("positive", "negative", "neutral")
VALENCE_OF = {
    "neutral": "neutral",
    **dict.fromkeys(("positive", "happiness", "surprise"), "positive"),
    **dict.fromkeys(("negative", "sadness", "anger", "disgust", "fear", "contempt"), "negative"),
}
# FACS units; L and R are the person's own left and right.
ACTION_UNITS = (
    *("AU1", "AU2", "AU2L", "AU2R", "AU4", "AU5", "AU6", "AU7", "AU9", "AU10"),
    *("AU12", "AU12L", "AU12R", "AU15", "AU16", "AU17", "AU25", "AU26", "AU43", "AU45", "AU46"),
)
# The robot's faces, by their names in emotionInterface's stock configuration.
NEUTRAL_FACE = "neu"
EXPRESSIONS = (NEUTRAL_FACE, "hap", "ang", "sad", "sur", "evi", "shy", "cun")
ADJECTIVES = {
    "happy": "happiness",
    "surprised": "surprise",
    "sad": "sadness",
    "angry": "anger",
    "disgusted": "disgust",
    "afraid": "fear",
    "fearful": "fear",
    "contemptuous": "contempt",
}


def parse_label(text: str) -> str:
    label = text.strip().lower()
    label = ADJECTIVES.get(label, label)
    if label not in VALENCE_OF:
        raise unknown_name("label", text, VALENCE_OF)
    return label


def group_by_valence(probabilities: Mapping[str, float]) -> dict[str, float]:
    valence = dict.fromkeys(VALENCES, 0.0)
    for label, probability in probabilities.items():
        valence[VALENCE_OF[label]] += probability
    return valence


def most_probable(probabilities: Mapping[str, float]) -> str:
    return max(probabilities, key=probabilities.__getitem__)
