"""Finds the board and connects its parts."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hardware.assembly import Splash
    from hardware.board import Board

# What has done its work once the board is connected.
SET_UP_ONLY = (
    "hardware.assembly hardware.ili9488 hardware.panel hardware.profiles"
    " hardware.settings hardware.sleep hardware.touch.choose hardware.variants hardware.wiring"
    " hardware.setup hardware.storage.scan hardware.storage.carry"
    " adafruit_hx8357 adafruit_ili9341 adafruit_st7789"
)


def connect(splash: "Splash | None" = None) -> "Board":
    """The board that this runs on, ready for the shell.

    The panel starts dark. `splash` is given the display as early as can be, to draw on it, and the
    backlight then comes on. Without one, or on waking from deep sleep, it is left dark.

    A wrong setting or a missing part is explained on the console, and ends the program:
    CircuitPython then shows the console on the panel.
    """
    from hardware.assembly import assemble

    return assemble(splash)
