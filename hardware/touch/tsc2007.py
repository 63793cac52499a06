"""The TSC2007 of a V2 TFT FeatherWing."""

from adafruit_tsc2007 import TSC2007, TSC2007_ADC_12BIT, TSC2007_MEASURE_Z1, TSC2007_POWERDOWN_IRQON

TYPE_CHECKING = False
if TYPE_CHECKING:
    from busio import I2C

    from hardware.pen import Reader


def reader(i2c: "I2C") -> "Reader":
    """The driver's point takes four conversions, so one is made first to feel for contact."""
    chip = TSC2007(i2c)

    def read() -> "tuple[int, int] | None":
        try:
            if chip.command(TSC2007_MEASURE_Z1, TSC2007_POWERDOWN_IRQON, TSC2007_ADC_12BIT) <= 100:
                return None
            point = chip.touch
        except OSError:  # a glitch on the bus costs one sample
            return None
        return (point["x"], point["y"]) if point["pressure"] > 100 else None

    return read
