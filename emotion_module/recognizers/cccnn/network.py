"""A CCCNN in ONNX, and the inputs that its metadata asks for."""

from pathlib import Path
from typing import NamedTuple

import numpy as np

from emotion_module.core.arrays import Array, Image
from emotion_module.core.model_file import RUNTIME_ERRORS, ModelFile
from emotion_module.errors import UserError
from emotion_module.labels import EMOTIONS, VALENCES
from emotion_module.vision.crops import Region, crop, halve, standardise, standardise_face
from emotion_module.vision.history import FRAMES, CropHistory
from emotion_module.vision.pose import Pose


class Inputs(NamedTuple):
    """What a network's two channels are shown."""

    face_region: Region
    face_frame: int  # which of the four frames the face channel sees
    motion_region: Region
    motion: str  # "frames", the "differences" between them, or their "changes" in any exposure
    motion_follows_face: bool

    def prepared(self, window: Image) -> Array:
        """A motion window as the ring buffer keeps it."""
        return standardise(window) if self.motion == "changes" else window

    def motion_stack(self, prepared: list[Array]) -> Array:
        if self.motion == "changes":
            stack = np.array(prepared)
        else:
            stack = standardise(np.vstack(prepared)).reshape(FRAMES, *prepared[0].shape)
        return stack if self.motion == "frames" else stack[1:] - stack[:-1]


class InputBuffer:
    """One face's ring buffers."""

    def __init__(self, inputs: Inputs) -> None:
        self._inputs = inputs
        self._motion = CropHistory(inputs.motion_region)
        columns, rows, *place = inputs.motion_region
        self._is_halved = inputs.face_region == (2 * columns, 2 * rows, *place)
        is_newest = inputs.face_frame == FRAMES - 1
        self._faces = None if is_newest else CropHistory(inputs.face_region)

    def keep(self, frame: Image, pose: Pose, time: float) -> Image:
        """Adds a frame, and returns its face crop."""
        inputs = self._inputs
        face = crop(frame, pose, inputs.face_region)
        window = halve(face) if self._is_halved else crop(frame, pose, inputs.motion_region)
        self._motion.keep(inputs.prepared(window), pose, time)
        if self._faces:
            self._faces.keep(face, pose, time)
        return face

    def push(self, frame: Image, pose: Pose, time: float) -> dict[str, Array]:
        """Adds a frame, and returns the network's inputs as a batch of one."""
        inputs, face = self._inputs, self.keep(frame, pose, time)
        if self._faces:
            face = self._faces.frames()[inputs.face_frame]
        motion = inputs.motion_stack(self._motion.frames(inputs.motion_follows_face))
        return {"face": standardise_face(face)[None, None], "motion": motion[None]}


class Network:
    def __init__(self, path: Path) -> None:
        self.file = ModelFile(path, "cccnn")
        metadata = self.file.metadata
        try:
            self.classes = tuple(metadata["classes"])
            self.extras = tuple(metadata.get("extras", ()))
            self._outputs = ["logits", "hidden", *["extras"] * bool(self.extras)]
            self.inputs = Inputs(
                Region(*metadata["face_region"]),
                metadata["face_frame"],
                Region(*metadata["motion_region"]),
                metadata["motion"],
                metadata["motion_follows_face"],
            )
            # A trial run finds a file that belies its metadata, and spares the first face the wait.
            trial = InputBuffer(self.inputs).push(np.zeros((8, 8), np.uint8), Pose(4, 4, 8), 0)
            logits, _, _ = self.run(trial)
            fits = logits.shape == (len(self.classes),) and np.isfinite(logits).all()
        except (KeyError, TypeError, ValueError, IndexError, *RUNTIME_ERRORS):
            fits = False
        if not fits or self.classes not in (EMOTIONS, VALENCES):
            raise UserError(f"{path} is damaged: its network does not match its metadata")

    def run(self, inputs: dict[str, Array]) -> tuple[Array, Array, dict[str, float]]:
        """For one face: the logits, the hidden layer, and whatever else the model gives."""
        logits, hidden, *extras = self.file.run(self._outputs, inputs)
        values = extras[0][0].tolist() if extras else ()
        return logits[0], hidden[0], dict(zip(self.extras, values, strict=True))
