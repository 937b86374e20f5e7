"""Which face the robot shows for what it recognises."""

from dataclasses import dataclass
from pathlib import Path
from typing import Self

from emotion_module.core.files import read_yaml
from emotion_module.errors import UserError, unknown_name
from emotion_module.labels import VALENCES, parse_label

MAPPING_VERSION = 1
NEUTRAL = "neu"
# The names in emotionInterface's stock configuration.
EXPRESSIONS = (NEUTRAL, "hap", "ang", "sad", "sur", "evi", "shy", "cun")


@dataclass(frozen=True)
class ExpressionMapping:
    expressions: dict[str, str]

    @classmethod
    def read(cls, path: Path) -> Self:
        expressions: dict[str, str] = {}
        for label, value in read_yaml(path, MAPPING_VERSION).items():
            expression = str(value).strip().lower()
            try:
                if expression not in EXPRESSIONS:
                    raise unknown_name("expression", value, EXPRESSIONS)
                if expressions.setdefault(parse_label(label), expression) != expression:
                    raise UserError(f"'{label}' is given twice")
            except UserError as error:
                raise UserError(f"{path}: {error}") from None
        for valence in VALENCES:
            if valence not in expressions:
                raise UserError(f"{path} gives no expression for '{valence}'")
        return cls(expressions)

    def expression(self, label: str, emotion: str | None) -> str:
        """A basic emotion's own entry comes before its valence's."""
        return self.expressions.get(emotion or label) or self.expressions[label]
