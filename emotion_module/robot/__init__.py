"""The YARP module, its ports and its commands."""
