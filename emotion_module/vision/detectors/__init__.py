"""Each proposes places where a face may be."""
