"""What the firmware does after a program, for `Board.end_by_reset`."""

import sys
import time

import displayio
import supervisor

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hardware.board import Board


def next_mode(board: "Board") -> str:
    """Show the console, and wait for a key."""
    key = bytearray(1)
    if hasattr(board, "piezo"):
        board.piezo.stop()
    if hasattr(board, "display"):
        board.display.root_group = displayio.CIRCUITPYTHON_TERMINAL  # type: ignore[attr-defined]
        board.display.auto_refresh = True
        if board.dimmable and not board.display.brightness:  # it was switched off
            board.set_brightness(100)
    print("Press reset or Ctrl-D to play, or any other key for the REPL.")
    while not supervisor.runtime.serial_bytes_available:
        time.sleep(0.1)
    sys.stdin.readinto(key)  # type: ignore[union-attr]
    return "play" if key == b"\4" else "repl"
