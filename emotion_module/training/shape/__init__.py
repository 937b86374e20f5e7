"""The shape model."""
