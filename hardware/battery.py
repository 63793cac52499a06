"""The charge of a one-cell lithium battery, from its voltage behind a divider."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from analogio import AnalogIn

# Rough millivolts at 0, 10, ... 100 percent.
_CURVE = (3400, 3620, 3700, 3750, 3780, 3820, 3870, 3930, 4000, 4080, 4170)


def gauge(pin: "AnalogIn", divider: int) -> "Callable[[], int | None]":
    """`Board.battery`. Under 2.5 V there is no battery, and so no reading."""

    def read() -> "int | None":
        total = 0
        for _ in range(8):
            total += pin.value >> 4
        millivolts = (total * 3300 * divider) >> 15
        if millivolts < 2500:
            return None
        for step in range(10):
            low, high = _CURVE[step], _CURVE[step + 1]
            if millivolts < high:
                return max(0, step * 10 + (millivolts - low) * 10 // (high - low))
        return 100

    return read
