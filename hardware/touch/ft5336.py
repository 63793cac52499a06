"""The FT5336 of a capacitive 3.5" TFT FeatherWing. It reports pixels, and feels only a finger."""

from adafruit_ft5336 import Adafruit_FT5336
from micropython import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from busio import I2C

    from hardware.pen import Reader

# Pixels are spread over the range of the other chips, so that one filter suits them all.
_STEP = const(8)
_EDGE = const(128)


def reader(i2c: "I2C") -> "Reader":
    """Raises ValueError if the chip does not answer."""
    chip = Adafruit_FT5336(i2c)

    def read() -> "tuple[int, int] | None":
        try:
            # The count of fingers is one byte, where a point is 32.
            x, y, touched = chip.point(0) if chip.touched else (0, 0, 0)
        except OSError:  # a glitch on the bus costs one sample
            return None
        return (_EDGE + _STEP * x, _EDGE + _STEP * y) if touched else None

    return read


def exact_map(rotation: int) -> tuple[int, ...]:
    """The wing's calibration, as `hardware.calibration` gives one. Its axes agree at 90."""
    step, middle = 65536 // _STEP, 32768
    if rotation == 90:
        return step, 0, middle - _EDGE * step, 0, step, middle - _EDGE * step
    edge = middle + _EDGE * step
    return -step, 0, edge + (319 << 16), 0, -step, edge + (479 << 16)
