"""An ONNX file that describes itself in its metadata."""

import json
from pathlib import Path
from typing import Any

import onnxruntime
from onnxruntime.capi import onnxruntime_pybind11_state as runtime

from emotion_module.core.arrays import Array
from emotion_module.errors import UserError

FORMAT_VERSION = 1
METADATA_KEY = "emotion_module"
MAX_MODEL_BYTES = 200 * 2**20
# ONNX Runtime's exceptions share no base class.
RUNTIME_ERRORS = (
    runtime.Fail,
    runtime.InvalidArgument,
    runtime.InvalidGraph,
    runtime.InvalidProtobuf,
    runtime.NoSuchFile,
    runtime.NotImplemented,
    runtime.RuntimeException,
)

onnxruntime.disable_telemetry_events()


class ModelFile:
    def __init__(self, path: Path, kind: str) -> None:
        self.path = path
        if not path.is_file():
            raise UserError(f"the model {path} does not exist")
        if path.stat().st_size > MAX_MODEL_BYTES:
            raise UserError(f"{path} is larger than a model may be ({MAX_MODEL_BYTES >> 20} MB)")
        options = onnxruntime.SessionOptions()
        # A pool's threads spin between frames, and cost more than these small networks do.
        options.intra_op_num_threads = options.inter_op_num_threads = 1
        options.log_severity_level = 4
        try:
            self._session = onnxruntime.InferenceSession(path, options, ["CPUExecutionProvider"])
        except RUNTIME_ERRORS:
            raise UserError(f"{path} is damaged or is not an ONNX model") from None
        self.metadata = self._read_metadata(kind)

    def run(self, outputs: list[str], inputs: dict[str, Array]) -> list[Array]:
        return self._session.run(outputs, inputs)

    def _read_metadata(self, kind: str) -> dict[str, Any]:
        try:
            metadata = json.loads(self._session.get_modelmeta().custom_metadata_map[METADATA_KEY])
            version, found = metadata["format_version"], metadata["kind"]
        except (KeyError, TypeError, ValueError):
            raise UserError(f"{self.path} was not made by 'emotion-module train'") from None
        if version != FORMAT_VERSION:
            raise UserError(
                f"{self.path} has format version {version}; this release reads {FORMAT_VERSION}"
            )
        if found != kind:
            raise UserError(f"{self.path} is a {found} model, where a {kind} model is needed")
        return metadata
