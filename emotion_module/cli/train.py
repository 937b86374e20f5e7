"""`emotion-module train`."""

import importlib
import importlib.util
import os
from argparse import Namespace
from pathlib import Path

import cv2

from emotion_module.cli.options import Parser, check_outputs, positive
from emotion_module.config.resolver import resolve
from emotion_module.errors import UserError, unknown_name
from emotion_module.training.common.recipe import Job, read_recipe

# Each has a folder in `training`, whose `train(job)` makes it.
KINDS = ("cccnn", "paper", "detector", "follower", "likeness", "shape", "units", "finetune")
BOTH_IS_GONE = (
    "'both' has nothing to train any more: its CCCNN decides, and its action units are reported "
    "beside it. Train 'default', 'finetune' or 'units' instead"
)


def add_arguments(parser: Parser) -> None:
    parser.add_argument("recipe", help="a YAML file, or the name of a shipped recipe")
    parser.add_argument("--data", type=Path, default=Path(), help="holds the recipe's folders (.)")
    parser.add_argument("--output", type=Path, help="the model to write (WORK/RECIPE.onnx)")
    parser.add_argument("--work", type=Path, help="for checkpoints, which resume (runs/RECIPE)")
    parser.add_argument("--threads", type=positive(int, 256), default=min(os.cpu_count() or 1, 8))


def run(arguments: Namespace) -> int:
    if arguments.recipe == "both":
        raise UserError(BOTH_IS_GONE)
    path = resolve("recipe", arguments.recipe)
    recipe = read_recipe(path)
    if recipe.kind == "both":
        raise UserError(f"{path}: {BOTH_IS_GONE}")
    if recipe.kind not in KINDS:
        raise UserError(f"{path}: {unknown_name('kind', recipe.kind, KINDS)}")
    if not arguments.data.exists():
        raise UserError(f"the data folder {arguments.data} does not exist")
    work = arguments.work or Path("runs", path.stem)
    output = (
        arguments.output or work / f"{path.stem}.{'yaml' if recipe.kind == 'units' else 'onnx'}"
    )
    check_outputs([output], [path, recipe.base])
    needed = ("onnx",) if recipe.kind == "finetune" else ("onnx", "torch")
    if missing := [name for name in needed if not importlib.util.find_spec(name)]:
        raise UserError(
            f"training needs {' and '.join(missing)}: pip install '/path/to/clone[train]'"
        )
    cv2.setNumThreads(1)
    if "torch" in needed:
        importlib.import_module("torch").set_num_threads(arguments.threads)
    trainer = importlib.import_module(f"emotion_module.training.{recipe.kind}.train")
    trainer.train(Job(recipe, arguments.data, work, output))
    print(f"wrote {output}")
    return 0
