"""From PyTorch to a self-describing ONNX file, which is checked before it replaces anything."""

import io
import warnings
from pathlib import Path
from typing import Any

import numpy as np
import onnx
import torch

from emotion_module.core.files import replacing
from emotion_module.core.model_file import ModelFile
from emotion_module.training.common.onnx_file import save_model


def export(
    network: torch.nn.Module,
    examples: dict[str, torch.Tensor],
    outputs: list[str],
    metadata: dict[str, Any],
    path: Path,
    any_size: bool = False,
) -> None:
    """Raises RuntimeError unless the file answers `examples` as the network does."""
    network.eval()
    free_axes = {0: "faces", 2: "rows", 3: "columns"} if any_size else {0: "faces"}
    buffer = io.BytesIO()
    with warnings.catch_warnings():
        # The newer exporter needs another package, and writes this machine's paths into the file.
        warnings.simplefilter("ignore", DeprecationWarning)
        torch.onnx.export(
            network,
            tuple(examples.values()),
            buffer,  # type: ignore[arg-type]
            input_names=list(examples),
            output_names=outputs,
            dynamic_axes={
                name: {axis: f"{name}_{size}" if axis else size for axis, size in free_axes.items()}
                for name in (*examples, *outputs)
            },
            opset_version=17,
            dynamo=False,
        )
    with torch.no_grad():
        expected = network(*examples.values())
    with replacing(path) as partial:
        save_model(onnx.load_from_string(buffer.getvalue()), metadata, partial)
        inputs = {name: example.numpy() for name, example in examples.items()}
        answers = ModelFile(partial, metadata["kind"]).run(outputs, inputs)
        wanted = expected if isinstance(expected, tuple) else (expected,)
        for name, answer, want in zip(outputs, answers, wanted, strict=True):
            if not np.allclose(answer, want.numpy(), rtol=1e-3, atol=1e-3):
                raise RuntimeError(f"the exported '{name}' differs from PyTorch's")
