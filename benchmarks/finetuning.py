"""What fine-tuning on four actors gains on their other sentences, and what it costs strangers.

usage: finetuning.py [MODEL]
The corpora are looked for in $EMOTION_MODULE_DATA.
"""

import sys
import tempfile
from contextlib import redirect_stdout
from pathlib import Path

from hard_scenes import DATA

from emotion_module import Pipeline
from emotion_module.datasets.corpus import open_corpus
from emotion_module.evaluation.false_reactions import false_reactions
from emotion_module.evaluation.observe import observe_cold
from emotion_module.evaluation.scores import score_observed
from emotion_module.training.common.recipe import Job, Recipe
from emotion_module.training.finetune.train import train

RECORDED = ("actor01", "actor02", "actor03", "actor04")


def main(base, work):
    clips = open_corpus(DATA / "javanese").samples
    own = [clip for clip in clips if clip.subject in RECORDED]
    taught = [clip for clip in own if clip.name.split("-")[1] in ("01", "02")]
    rows = [f"{clip.content},{clip.label},{clip.subject}" for clip in taught]
    (work / "labels.csv").write_text("\n".join(["file,label,subject", *rows]))
    with redirect_stdout(None):
        train(Job(Recipe(kind="finetune", base=base), work, work, work / "tuned.onnx"))
    tests = {
        "their other sentences": [clip for clip in own if clip not in taught],
        "the other two actors": [clip for clip in clips if clip not in own],
        "FER+ PublicTest": open_corpus(DATA / "ferplus").samples,
    }
    talk = [clip for clip in open_corpus(DATA / "calm-talk").samples if clip.subject != "grid-s1"]
    for name, model in (("before", base), ("after", work / "tuned.onnx")):
        pipeline = Pipeline(model=model)
        for title, samples in tests.items():
            scores = score_observed(list(observe_cold(pipeline, samples)))["valence"]
            print(f"{name}, {title}: {scores['balanced_accuracy']:.1%} balanced valence")
        reacting = false_reactions(list(observe_cold(pipeline, talk)))["not_neutral"]
        print(f"{name}, calm talkers: not neutral {reacting:.1%} of the time")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main((*sys.argv, "default")[1], Path(folder))
