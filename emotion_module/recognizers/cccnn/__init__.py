"""The Cross-Channel CNN recogniser."""
