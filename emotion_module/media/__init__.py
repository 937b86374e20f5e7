"""Frame sources and result files."""
