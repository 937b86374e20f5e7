"""`emotion-module evaluate`."""

import json
import logging
from argparse import Namespace
from pathlib import Path
from typing import Any

from emotion_module.cli.options import (
    PICTURE_SUFFIXES,
    Parser,
    check_outputs,
    ending_in,
    positive,
    settings_from,
)
from emotion_module.config.resolver import resolve
from emotion_module.core.files import replacing
from emotion_module.core.model_file import ModelFile
from emotion_module.datasets.corpus import LABELLED_FOLDER, open_corpus
from emotion_module.datasets.ferplus import SPLITS
from emotion_module.errors import UserError
from emotion_module.evaluation.false_reactions import false_reactions
from emotion_module.evaluation.learned_from import count_learned
from emotion_module.evaluation.observe import Observed, observe_after_neutral, observe_cold
from emotion_module.evaluation.protocols import check_apart, run_protocol
from emotion_module.evaluation.report import (
    describe_false_reactions,
    describe_protocol,
    describe_scores,
)
from emotion_module.evaluation.scores import score_observed
from emotion_module.pipeline import Pipeline

REPORT_VERSION = 1

log = logging.getLogger(__name__)


def add_arguments(parser: Parser) -> None:
    parser.add_argument("dataset", type=Path, help="a labelled folder, FER+, CK+ or CAM3D")
    parser.add_argument("--output", type=ending_in(".json"), help="save every figure, as F.json")
    parser.add_argument(
        "--plot", type=ending_in(*PICTURE_SUFFIXES), help="draw the confusion matrices, as F.png"
    )
    parser.add_switch("--cropped", "each image is already a face crop")
    parser.add_argument("--split", choices=SPLITS, default="PublicTest", help="of FER+")
    parser.add_argument(
        "--protocol",
        choices=("60/40", "cross"),
        help="the paper's: learn on 60%% and test on 40%%, or learn on --train-on",
    )
    parser.add_argument("--train-on", type=Path, help="the other corpus of --protocol cross")
    parser.add_argument("--repeats", type=positive(int, 1000), default=30, help="of a protocol")
    parser.add_switch("--mix-people", "split by sample, so that a person may be on both sides")
    parser.add_settings()


class _Evaluation:
    def __init__(self, arguments: Namespace) -> None:
        self._arguments = arguments
        self.pipeline = Pipeline(settings_from(arguments))
        self.unreadable = self.learned = 0
        self.paragraphs: list[str] = []  # printed last, when a reader that has gone costs nothing

    def scores(self) -> dict[str, Any]:
        _, cold = self._observe_tested()
        conditions = {"cold_start": score_observed(cold)}
        if warm := list(observe_after_neutral(self.pipeline, cold)):
            conditions["after_neutral"] = score_observed(warm)
        self.paragraphs += [describe_scores(*condition) for condition in conditions.items()]
        if reactions := false_reactions(cold):
            self.paragraphs.append(describe_false_reactions(reactions))
        if self._arguments.plot:
            from emotion_module.display.confusion_plot import save_confusion

            matrices = {
                f"{key}, {condition.replace('_', ' ')}": scores[key]["confusion"]
                for condition, scores in conditions.items()
                for key in scores
                if key in ("valence", "emotions")
            }
            save_confusion(self._arguments.plot, matrices)
        return conditions | ({"false_reactions": reactions} if reactions else {})

    def protocol(self) -> dict[str, Any]:
        arguments = self._arguments
        test_kind, test = self._observe_tested()
        training_kind, training = test_kind, None
        if arguments.train_on:
            training_kind, training = self._observe(arguments.train_on, "Training")
        if training and not arguments.mix_people:
            check_apart(training, test)
        figures = run_protocol(test, training, arguments.repeats, not arguments.mix_people)
        self.paragraphs.append(describe_protocol(training_kind, test_kind, figures))
        return {"protocol": arguments.protocol, "people_apart": not arguments.mix_people, **figures}

    def _observe_tested(self) -> tuple[str, list[Observed]]:
        path, split = self._arguments.dataset.resolve(), self._arguments.split
        kind, observed = self._observe(self._arguments.dataset, split)
        settings = self.pipeline.settings
        if settings.recognizer != "facs":
            is_test_split = kind == "FER+" and split != "Training"
            folder = "" if is_test_split else (path.parent if path.is_file() else path).name
            metadata = ModelFile(resolve("model", settings.model), "cccnn").metadata
            self.learned = count_learned(metadata, [seen.sample for seen in observed], folder)
        return kind, observed

    def _observe(self, path: Path, split: str) -> tuple[str, list[Observed]]:
        kind, samples = open_corpus(path, split)
        outputs = self._arguments.output, self._arguments.plot
        check_outputs(outputs, (file for sample in samples for file in sample.files))
        log.info("%s: %s, %d samples", path, kind, len(samples))
        observed = list(observe_cold(self.pipeline, samples, self._arguments.cropped))
        self.unreadable += len(samples) - len(observed)
        if not observed:
            raise UserError(f"none of the files of {path} could be read")
        return (path.resolve().name if kind == LABELLED_FOLDER else kind), observed


def run(arguments: Namespace) -> int:
    if (arguments.protocol == "cross") != bool(arguments.train_on):
        raise UserError("--protocol cross and --train-on go together")
    if arguments.protocol and arguments.plot:
        raise UserError("a protocol has no single confusion matrix to --plot")
    if arguments.train_on and arguments.train_on.resolve() == arguments.dataset.resolve():
        raise UserError("--train-on is the dataset itself; use --protocol 60/40")
    evaluation = _Evaluation(arguments)
    figures = evaluation.protocol() if arguments.protocol else evaluation.scores()
    if evaluation.learned:
        evaluation.paragraphs.append(
            f"The model learned from {evaluation.learned} of these samples, so these figures are "
            "too good. Score it on other people."
        )
    if arguments.output:
        settings = evaluation.pipeline.settings
        report = {
            "version": REPORT_VERSION,
            "dataset": str(arguments.dataset),
            "recognizer": settings.recognizer,
            "model": settings.model,
            "unreadable": evaluation.unreadable,
            "learned_from": evaluation.learned,
            **figures,
        }
        with replacing(arguments.output) as partial:
            partial.write_text(json.dumps(report, indent=1) + "\n")
    print("\n\n".join(evaluation.paragraphs))
    if evaluation.unreadable:
        raise UserError(f"unreadable, and so not scored: {evaluation.unreadable} of the files")
    return 0
