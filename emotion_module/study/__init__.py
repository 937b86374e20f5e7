"""Sessions: writing them as they happen, and reporting on them."""
