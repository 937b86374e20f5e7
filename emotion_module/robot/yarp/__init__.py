"""Real YARP. No other package imports its bindings."""
