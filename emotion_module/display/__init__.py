"""Overlays, plots and the drawing of the robot's face."""
