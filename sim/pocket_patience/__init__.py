"""The desktop side of Pocket Patience: the simulator, the command line and deploy."""

VERSION = "2.0.0"
