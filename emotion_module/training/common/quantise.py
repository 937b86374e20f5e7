"""Turns a network's heavy layers into 8-bit integers, which run about three times as fast."""

import logging
from collections.abc import Callable, Iterator, Sequence
from typing import Any

import onnx
import torch
from onnxruntime import quantization

from emotion_module.core.arrays import Array
from emotion_module.core.files import replacing
from emotion_module.core.model_file import ModelFile
from emotion_module.training.common.export import export
from emotion_module.training.common.recipe import Job

MIN_AGREEMENT = 0.97
CALIBRATION_BATCH = 32


class _Batches(quantization.CalibrationDataReader):
    def __init__(self, examples: dict[str, Array]) -> None:
        count = len(next(iter(examples.values())))
        self._batches: Iterator[dict[str, Array]] = (
            {name: values[start : start + CALIBRATION_BATCH] for name, values in examples.items()}
            for start in range(0, count, CALIBRATION_BATCH)
        )

    def get_next(self) -> dict[str, Array] | None:
        return next(self._batches, None)


def export_quantised(
    job: Job,
    network: torch.nn.Module,
    inputs: dict[str, torch.Tensor],
    outputs: list[str],
    metadata: dict[str, Any],
    layers: Sequence[str],
    decide: Callable[[Array], Array],
    any_size: bool = False,
) -> None:
    """The job's output, with the nodes named after `layers` in 8 bits.

    Raises RuntimeError if that changes what `decide` makes of the first output.
    """
    path = job.work / "float.onnx"
    export(network, {k: v[:8] for k, v in inputs.items()}, outputs, metadata, path, any_size)
    examples = {name: values.numpy() for name, values in inputs.items()}
    names = (node.name for node in onnx.load(path).graph.node)
    nodes = [name for name in names if any(part in name for part in layers)]
    with replacing(job.output) as partial:
        logging.disable(logging.WARNING)  # advice on pre-processing, which the export has done
        try:
            quantization.quantize_static(
                path,
                partial,
                _Batches(examples),
                nodes_to_quantize=nodes,
                op_types_to_quantize=["Conv", "Add", "Relu"],
                activation_type=quantization.QuantType.QUInt8,
                per_channel=True,
                reduce_range=True,  # without it, sums overflow on processors that lack VNNI
            )
        finally:
            logging.disable(logging.NOTSET)
        before, after = (
            decide(ModelFile(p, metadata["kind"]).run(outputs, examples)[0])
            for p in (path, partial)
        )
        if (agreement := (before == after).mean()) < MIN_AGREEMENT:
            raise RuntimeError(f"with 8 bits, only {agreement:.0%} of the answers stay the same")
