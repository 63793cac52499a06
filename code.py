"""Pocket Patience. CircuitPython runs this file, and so does the simulator."""

from hardware.setup import SET_UP_ONLY, connect
from palmtop.startup import splash, start

try:
    shell = start(connect(splash), SET_UP_ONLY)
    del SET_UP_ONLY, connect, splash, start  # so that their code can leave the heap
    shell.run()
except Exception as error:
    from palmtop.tracebacks import stop

    stop(error)
