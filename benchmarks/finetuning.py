"""What fine-tuning on two of an actor's sentences gains on that actor's other two.

usage: finetuning.py DATA FOLDS
FOLDS is the work folder of 'emotion-module train default', whose fold-N.onnx never saw actor N.
"""

import sys
import tempfile
from contextlib import redirect_stdout
from pathlib import Path

from emotion_module import Pipeline
from emotion_module.datasets.corpus import open_corpus
from emotion_module.evaluation.observe import Observed, observe_after_neutral, observe_cold
from emotion_module.evaluation.scores import score_observed
from emotion_module.training.common.recipe import Job, Recipe
from emotion_module.training.finetune import train as finetune


def main(data: Path, folds: Path, work: Path) -> None:
    samples = open_corpus(data.resolve() / "javanese").samples
    seen: dict[str, list[Observed]] = {}
    for fold, actor in enumerate(sorted({sample.subject for sample in samples})):
        own = [sample for sample in samples if sample.subject == actor]
        taught = [sample for sample in own if sample.name.split("-")[1] in ("01", "02")]
        rows = [f"{sample.content},{sample.label},{actor}" for sample in taught]
        (work / "labels.csv").write_text("\n".join(["file,label,subject", *rows]))
        models = {"before": folds / f"fold-{fold}.onnx", "after": work / "tuned.onnx"}
        with redirect_stdout(None):
            finetune.train(
                Job(
                    Recipe(kind="finetune", base=str(models["before"])), work, work, models["after"]
                )
            )
        for name, model in models.items():
            pipeline = Pipeline(model=model)
            cold = list(observe_cold(pipeline, [sample for sample in own if sample not in taught]))
            seen.setdefault(f"cold start, {name}", []).extend(cold)
            seen.setdefault(f"after neutral, {name}", []).extend(
                observe_after_neutral(pipeline, cold)
            )
    for name, observed in sorted(seen.items()):
        print(f"{name}: {score_observed(observed)['valence']['balanced_accuracy']:.1%} balanced")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(sys.argv[1]), Path(sys.argv[2]), Path(folder))
