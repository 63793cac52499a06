"""Finds the board and connects its parts."""

import sys

from hardware.modules import forget

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hardware.assembly import Splash
    from hardware.board import Board

_SET_UP = "assembly ili9488 mode panel profiles settings sleep touch.choose wiring"


def connect(splash: "Splash | None" = None) -> "Board":
    """The board that this runs on, ready for the shell.

    The panel starts dark. `splash` is given the display as early as can be, to draw on it, and the
    backlight then comes on. Without one, or on waking from deep sleep, it is left dark.

    A wrong setting or a missing part is explained on the console, and ends the program:
    CircuitPython then shows the console on the panel.
    """
    from hardware.assembly import assemble

    board = assemble(splash)
    for name in _SET_UP.split():
        if "hardware." + name in sys.modules:
            forget("hardware." + name)
    return board
