"""The action-unit recogniser."""
