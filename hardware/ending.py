"""Keeps code.py from ending while saves.bin is open.

The firmware would close the file, which rewrites the drive's directory, and a power cut in that
write can wipe the drive. A reset closes nothing.
"""

import sys
import time

import displayio
import supervisor

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hardware.board import Board

_CTRL_D = b"\4"


def end_by_reset(board: "Board") -> None:
    """For `atexit`: do what the firmware does after a program, but by way of a reset."""
    key = bytearray(1)
    try:
        if hasattr(board, "piezo"):
            board.piezo.stop()
        if hasattr(board, "display"):
            board.display.root_group = displayio.CIRCUITPYTHON_TERMINAL  # type: ignore[attr-defined]
            board.display.auto_refresh = True
        print("Press reset or Ctrl-D to play, or any other key for the REPL.")
        while not supervisor.runtime.serial_bytes_available:
            time.sleep(0.1)
        sys.stdin.readinto(key)  # type: ignore[union-attr]
    except MemoryError:  # the reset is what matters
        pass
    board.restart("play" if key == _CTRL_D else "repl")
