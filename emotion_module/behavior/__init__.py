"""Whom the robot attends to, and which face it shows."""
