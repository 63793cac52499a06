"""The desktop side of Pocket Patience: the simulator, the command line and deploy."""
