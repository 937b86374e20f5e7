"""A file for each robot's face."""
