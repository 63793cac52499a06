"""The ILI9488, for which Adafruit has no driver. Over SPI it takes three bytes a pixel.

It is not reset here, so that a CrowPanel keeps the voltages and gamma that its firmware set.
"""

from busdisplay import BusDisplay

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fourwire import FourWire
    from microcontroller import Pin


def start(
    bus: "FourWire", light: "Pin | None", bgr: bool = True, invert: bool = False
) -> BusDisplay:
    """The flags mean what they do to Adafruit's ILI9341."""
    commands = (
        b"\x11\x80\x78"  # leave sleep, and wait 120 ms
        b"\x3a\x01\x06"  # 18 bits of colour
        + (b"\x36\x01\x80" if bgr else b"\x36\x01\x88")  # upright, and the order of the colours
        + (b"\x21\x00" if invert else b"\x20\x00")
        + b"\x29\x00"  # show the picture
    )
    return BusDisplay(
        bus,
        commands,
        width=320,
        height=480,
        color_depth=24,
        backlight_pin=light,
        brightness=0,
        auto_refresh=False,
    )
