"""The MAX17048 of a Feather ESP32-S3, which follows the battery's charge by itself."""

from adafruit_max1704x import MAX17048

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from busio import I2C


class _Gauge(MAX17048):
    def reset(self) -> None:
        """The driver would reset it at each start, and lose what it has learnt of the cell."""


def gauge(i2c: "I2C") -> "Callable[[], int | None]":
    """`Board.battery`. Raises ValueError or RuntimeError if there is no such chip."""
    chip = _Gauge(i2c)

    def read() -> "int | None":
        try:
            return min(100, round(chip.cell_percent))
        except OSError:
            return None

    return read
