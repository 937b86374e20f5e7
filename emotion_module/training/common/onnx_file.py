"""Writes a model with the metadata that `model_file` reads."""

import json
from pathlib import Path
from typing import Any

import onnx

from emotion_module.core.files import replacing
from emotion_module.core.model_file import FORMAT_VERSION, METADATA_KEY


def read_metadata(model: onnx.ModelProto) -> dict[str, Any]:
    return json.loads(next(p.value for p in model.metadata_props if p.key == METADATA_KEY))


def save_model(model: onnx.ModelProto, metadata: dict[str, Any], path: Path) -> None:
    described = {**metadata, "format_version": FORMAT_VERSION}
    onnx.helper.set_model_props(model, {METADATA_KEY: json.dumps(described)})
    with replacing(path) as partial:
        partial.write_bytes(model.SerializeToString())
