"""Whether a model has learned from the samples that it is being scored on."""

import hashlib
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from emotion_module.datasets.sample import Sample


def fingerprint(sample: Sample) -> str:
    """Of the content, so that a copy or a new name is still known. It gives nothing of it away."""
    digest, content = hashlib.sha256(), sample.content
    if not isinstance(content, Path | tuple):
        return hashlib.sha256(content.tobytes()).hexdigest()[:12]
    if isinstance(content, Path):
        content = tuple(sorted(content.iterdir())) if content.is_dir() else (content,)
    for path in filter(Path.is_file, content):
        with path.open("rb") as file:
            digest.update(hashlib.file_digest(file, "sha256").digest())
    return digest.hexdigest()[:12]


def count_learned(metadata: Mapping[str, Any], samples: Sequence[Sample], folder: str) -> int:
    """Fine-tuning notes each file. A recipe names whole folders, and the people left out of them.

    `folder` is the samples' folder's name, or empty if they are a corpus's own test split.
    """
    recipe, known = metadata.get("recipe", {}), set(metadata.get("learned_from", ()))
    if folder and folder in {
        Path(name).name for name in (*recipe.get("stills", ()), recipe.get("clips", ""))
    }:
        return sum(sample.subject not in recipe.get("held_out_people", ()) for sample in samples)
    return sum(fingerprint(sample) in known for sample in samples) if known else 0
