"""A session's settings that change what is measured or shown."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Self

from emotion_module.config.settings import FIELDS, GAIN_KEYS, MODULE_KEYS
from emotion_module.config.stored_session import StoredEvent

# Ports and folders may differ between computers, and each yoked participant has their own partner.
MAY_DIFFER = (MODULE_KEYS - {"face_type", "eyelids"}) | {"yoke"}
USUAL_GAINS = {f"gain_{unit}": 1.0 for unit in GAIN_KEYS.values()}
KEYS = [key for key in (*FIELDS, *USUAL_GAINS) if key not in MAY_DIFFER]


@dataclass(frozen=True)
class Setup:
    settings: Mapping[str, Any] = field(default_factory=dict)  # at the start
    sha256: Mapping[str, Any] = field(default_factory=dict)  # of the files that were open
    set_later: Mapping[str, str] = field(default_factory=dict)  # with the last value of each

    @classmethod
    def of_session(cls, about: Mapping[str, Any], events: Sequence[StoredEvent]) -> Self:
        settings = {**USUAL_GAINS, **about["settings"]}
        if settings.get("response") != "delayed":
            settings.pop("delay", None)
        sets = (event.cells for event in events if event.event == "setting")
        values = {cells.get("key", "").lower(): cells.get("value", "") for cells in sets}
        return cls(
            {key: settings[key] for key in KEYS if key in settings},
            about["sha256"],
            {key: values[key.lower()] for key in KEYS if key.lower() in values},
        )

    def unlike(self, usual: "Setup") -> Iterator[str]:
        """A file is known by its content, as each computer has it in another place."""
        for key, value in self.settings.items():
            is_named_alike = value == usual.settings.get(key)
            if key in self.sha256 and key in usual.sha256:
                if self.sha256[key] != usual.sha256[key]:
                    yield f"{'a changed ' * is_named_alike}{key} {value}"
            elif not is_named_alike:
                yield f"{key} {value}"
