"""The desktop side of Pocket Patience: the simulator, the command line and deploy."""

from pocket_patience import aliases

aliases.install()
