"""Our driver for the XPT2046, on the Cheap Yellow Display and on most SPI display modules."""

from adafruit_bus_device.spi_device import SPIDevice  # type: ignore[import-untyped]
from micropython import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from busio import SPI
    from digitalio import DigitalInOut

    from hardware.pen import Reader

# A command is the start bit and a channel, for 12 bits, differential. The two bytes after it bring
# the answer. Its last bit keeps the panel powered, so that it settles. Each run of commands ends
# without that bit, which turns the pen's interrupt on again.
_PRESSURE = b"\xb1\0\0\xc0\0\0"  # Z1, Z2
_POSITION = b"\xd1\0\0\xd1\0\0\x91\0\0\x90\0\0"  # X and Y twice: the first has not settled
_LIGHTEST = const(300)


def reader(spi: "SPI", select: "DigitalInOut") -> "Reader | None":
    """None if no chip answers."""
    device = SPIDevice(spi, select, baudrate=2000000)
    z, xy = bytearray(6), bytearray(12)

    def read() -> "tuple[int, int] | None":
        with device:
            spi.write_readinto(_PRESSURE, z)
            # The pressure is Z1 + 4095 - Z2, for which their top seven bits are enough.
            if 32 * ((z[1] & 127) + 127 - (z[4] & 127)) < _LIGHTEST:
                return None
            spi.write_readinto(_POSITION, xy)
        return (xy[4] << 5 | xy[5] >> 3) & 4095, (xy[10] << 5 | xy[11] >> 3) & 4095

    with device:
        spi.write_readinto(_PRESSURE, z)
    # An unconnected line reads the same whatever is asked; a panel's two plates never do.
    return read if z[1:3] != z[4:6] else None
