"""Both."""
