"""The likeness network."""
