"""What the pipeline says about a frame."""

from dataclasses import dataclass, field
from typing import Any

from emotion_module.core.arrays import Array, Box

RESULT_VERSION = 1
DECIMALS = 4

Event = dict[str, Any]  # such as {"event": "arrived", "id": 1}


@dataclass(frozen=True, slots=True)
class Reading:
    """What a recogniser sees in one face. Probabilities sum to 1."""

    valence: dict[str, float]
    emotions: dict[str, float] | None = None
    action_units: dict[str, float] | None = None
    landmarks: list[list[float]] | None = None
    # What the last layer sees, for fitting a new one.
    features: Array | None = field(default=None, repr=False, compare=False)
    smile: float = 0.0  # its strength, 0..1
    # That the mouth moves as in speech right now, from a recogniser that can tell.
    speech: float | None = field(default=None, repr=False)
    unit_intensities: dict[str, float] | None = None  # before habituation and competition
    # Something brief is under way, whose peak may barely differ from the frame before it.
    is_fleeting: bool = field(default=False, repr=False)


@dataclass(frozen=True, slots=True, kw_only=True)
class Face(Reading):
    id: int
    box: Box
    label: str  # the steadied valence
    emotion: str | None = None  # the steadied basic emotion behind it
    speaking: bool = False
    head: dict[str, float] = field(default_factory=dict)  # yaw, pitch and roll, in degrees
    facing: bool = True
    readable: bool = True

    def to_dict(self) -> dict[str, Any]:
        record: dict[str, Any] = {"id": self.id, "box": list(self.box), "label": self.label}
        for key in ("valence", "emotions", "action_units", "unit_intensities"):
            if values := getattr(self, key):
                record[key] = {name: round(value, DECIMALS) for name, value in values.items()}
        if self.landmarks:
            record["landmarks"] = self.landmarks
        return record | {
            "emotion": self.emotion,
            "speaking": self.speaking,
            "smile": round(self.smile, DECIMALS),
            "head": {name: round(degrees, 1) for name, degrees in self.head.items()},
            "facing": self.facing,
            "readable": self.readable,
        }


@dataclass(frozen=True, slots=True)
class Result:
    faces: list[Face]
    attended: int | None  # the id of one of `faces`
    expression: str
    events: list[Event] = field(default_factory=list)  # what has changed since the last result

    @property
    def attended_face(self) -> Face | None:
        return next((face for face in self.faces if face.id == self.attended), None)

    def to_dict(self, source: str, frame: int, time: float) -> dict[str, Any]:
        """The record that `analyze` writes and `emotion:o` carries."""
        return {
            "source": source,
            "frame": frame,
            "time": round(time, 6),
            "attended": self.attended,
            "expression": self.expression,
            "faces": [face.to_dict() for face in self.faces],
            "version": RESULT_VERSION,
            "events": self.events,
        }
