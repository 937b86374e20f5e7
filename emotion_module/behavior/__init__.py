"""The one layer that decides: rest, labels, attention and the robot's face. It sees no image."""
