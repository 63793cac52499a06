"""Pocket Patience. CircuitPython runs this file, and so does the simulator."""

from hardware.setup import connect
from palmtop.startup import splash, start

try:
    board = connect(splash)
    shell = start(board)
    del connect, splash, start  # so that their code can leave the heap
    shell.run()
except Exception as error:
    from palmtop.tracebacks import stop

    stop(error)
