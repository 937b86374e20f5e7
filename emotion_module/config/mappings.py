"""The files that say which face the robot shows for what it recognises."""

from pathlib import Path

from emotion_module.core.files import read_yaml
from emotion_module.errors import UserError, naming, unknown_name
from emotion_module.labels import EXPRESSIONS, VALENCES, parse_label

MAPPING_VERSION = 1


def read_mapping(path: Path) -> dict[str, str]:
    """An expression for every valence, and for any basic emotions."""
    expressions: dict[str, str] = {}
    content = read_yaml(path, MAPPING_VERSION)
    with naming(path):
        for label, value in content.items():
            if isinstance(value, list | dict):  # which may repeat itself until it fills memory
                raise UserError(f"'{label}' needs one expression, and not a list")
            expression = str(value).strip().lower()
            if expression not in EXPRESSIONS:
                raise unknown_name("expression", value, EXPRESSIONS)
            if expressions.setdefault(parse_label(label), expression) != expression:
                raise UserError(f"'{label}' is given twice")
    for valence in VALENCES:
        if valence not in expressions:
            raise UserError(f"{path} gives no expression for '{valence}'")
    return expressions
