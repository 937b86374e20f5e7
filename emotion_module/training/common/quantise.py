"""Turns a network's heavy layers into 8-bit integers, which run about three times as fast."""

import logging
from collections.abc import Callable, Iterator
from pathlib import Path

import onnx
from onnxruntime import quantization

from emotion_module.core.arrays import Array
from emotion_module.core.files import replacing
from emotion_module.core.model_file import ModelFile
from emotion_module.training.common.onnx_file import read_metadata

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


def quantise(
    path: Path,
    output: Path,
    layers: tuple[str, ...],
    examples: dict[str, Array],
    checked: str,
    decide: Callable[[Array], Array],
) -> None:
    """The nodes named after `layers`.

    Raises RuntimeError if that changes what `decide` makes of the output `checked`.
    """
    model = onnx.load(path)
    nodes = [node.name for node in model.graph.node if any(part in node.name for part in layers)]
    kind = read_metadata(model)["kind"]
    with replacing(output) as partial:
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
            decide(ModelFile(p, kind).run([checked], examples)[0]) for p in (path, partial)
        )
        if (agreement := (before == after).mean()) < MIN_AGREEMENT:
            raise RuntimeError(f"with 8 bits, only {agreement:.0%} of the answers stay the same")
