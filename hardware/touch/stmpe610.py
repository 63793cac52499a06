"""The STMPE610 of a V1 TFT FeatherWing."""

import adafruit_stmpe610

TYPE_CHECKING = False
if TYPE_CHECKING:
    from busio import SPI
    from digitalio import DigitalInOut

    from hardware.pen import Reader


def reader(spi: "SPI", select: "DigitalInOut") -> "Reader":
    """Raises RuntimeError if the chip does not answer."""
    chip = adafruit_stmpe610.Adafruit_STMPE610_SPI(spi, select)

    def read() -> "tuple[int, int] | None":
        touched = chip.touched
        x = y = 0  # contact, but no new position: the pen filter passes over it
        # Always emptied, or a sample left from one tap would start the next.
        for _ in range(chip.buffer_size):
            x, y, _ = chip.read_data()
        return (x, y) if touched else None

    return read
