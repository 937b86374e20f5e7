"""Which face the robot shows for what it recognises."""

from dataclasses import dataclass
from pathlib import Path
from typing import Self

from emotion_module.errors import UserError, unknown_name
from emotion_module.files import read_yaml
from emotion_module.labels import VALENCE_OF, VALENCES

MAPPING_VERSION = 1
NEUTRAL = "neu"
# The names in emotionInterface's stock configuration.
EXPRESSIONS = (NEUTRAL, "hap", "ang", "sad", "sur", "evi", "shy", "cun")


@dataclass(frozen=True)
class ExpressionMapping:
    expressions: dict[str, str]

    @classmethod
    def read(cls, path: Path) -> Self:
        expressions = {}
        for label, value in read_yaml(path, MAPPING_VERSION).items():
            expression = str(value).strip().lower()
            if label not in VALENCE_OF:
                raise UserError(f"{path}: {unknown_name('label', label, VALENCE_OF)}")
            if expression not in EXPRESSIONS:
                raise UserError(f"{path}: {unknown_name('expression', value, EXPRESSIONS)}")
            expressions[label] = expression
        for valence in VALENCES:
            if valence not in expressions:
                raise UserError(f"{path} gives no expression for '{valence}'")
        return cls(expressions)

    def expression(self, label: str, emotion: str | None) -> str:
        """A basic emotion's own entry comes before its valence's."""
        return self.expressions.get(emotion or label) or self.expressions[label]
