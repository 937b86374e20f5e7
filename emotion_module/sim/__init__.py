"""Ports, a camera, a face and a clock that need no YARP."""
