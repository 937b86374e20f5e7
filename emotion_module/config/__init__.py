"""Settings, their files, and the way from a name to a file."""
