"""Pocket Patience. CircuitPython runs this file, and so does the simulator."""

from hardware.setup import connect
from palmtop.startup import start

shell = start(connect)
del connect, start  # so that their code can leave the heap
shell.run()
