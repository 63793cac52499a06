"""Pocket Patience. CircuitPython runs this file, and so does the simulator."""

from hardware.setup import SET_UP_ONLY, connect
from palmtop.startup import start

shell = start(connect, SET_UP_ONLY)
del SET_UP_ONLY, connect, start  # so that their code can leave the heap
shell.run()
