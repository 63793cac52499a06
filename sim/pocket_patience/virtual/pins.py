"""Pins, and `digitalio` and `analogio` on them. A pin has one owner at a time, as on a board."""

from collections.abc import Callable
from enum import Enum
from typing import Any, Self

_ANALOG = {
    "SAMD51": {"PA02", "PA04", "PA05", "PA06", "PA07", "PB00", "PB01", "PB02", "PB03", "PB08"},
    "RP2040": {f"GPIO{number}" for number in range(26, 30)},
    "RP2350": {f"GPIO{number}" for number in range(26, 30)},
    "ESP32": {f"GPIO{number}" for number in (0, 2, 4, 12, 13, 14, 15, 25, 26, 27, *range(32, 40))},
    "ESP32S3": {f"GPIO{number}" for number in range(1, 21)},
}


class Pull(Enum):
    UP = 1
    DOWN = 0


class Pin:
    """`driven` is what the processor puts out: None, or 0 to 1 (a PWM's mean).

    `sense` is what the outside puts on the pin: None, or a share of 3.3 V. `pull` is the chip's
    own weak resistor. `watchers` are told when `driven` is set.
    """

    def __init__(self, name: str, chip_name: str, port: str, processor: str = "") -> None:
        self.name = name
        self.chip_name = chip_name
        self.port = port
        self.processor = processor or port.upper()
        self.owner: Any = None
        self.pull: Pull | None = None
        self.driven: float | None = None
        self.sense: Callable[[], float | None] = lambda: None
        self.watchers: list[Callable[[], None]] = []

    def __repr__(self) -> str:
        return f"board.{self.name}"

    @property
    def number(self) -> int:
        """The N of GPION."""
        return int(self.chip_name.removeprefix("GPIO"))

    @property
    def input_only(self) -> bool:
        """Such a pin has no pull either."""
        return self.processor == "ESP32" and self.number >= 34

    @property
    def level(self) -> float | None:
        """Its share of 3.3 V, or None if it floats."""
        for level in (self.driven, self.sense(), self.pull and self.pull.value):
            if level is not None:
                return level
        return None

    def drive(self, level: float | None) -> None:
        self.driven = level
        for watcher in self.watchers:
            watcher()


class PinUser:
    """Something that holds pins until `deinit`."""

    def __init__(self, *pins: Pin) -> None:
        for pin in pins:
            if type(pin) is not Pin:
                raise TypeError(f"pin must be of type Pin, not {type(pin).__name__}")
            if pin.owner:
                raise ValueError(f"{pin.name} in use")
        for pin in pins:
            pin.owner = self
        self.pins = pins

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.deinit()

    @property
    def pin(self) -> Pin:
        if not self.pins:
            raise ValueError("Object has been deinitialized and can no longer be used.")
        return self.pins[0]

    def deinit(self) -> None:
        for pin in self.pins:
            pin.owner = pin.pull = None
            pin.drive(None)
        self.pins = ()


class DigitalInOut(PinUser):
    @property
    def pull(self) -> Pull | None:
        return self.pin.pull

    @pull.setter
    def pull(self, pull: Pull | None) -> None:
        self.pin.pull = pull

    def switch_to_output(self, value: bool = False) -> None:
        if self.pin.input_only:
            raise ValueError("Invalid direction")
        self.pin.drive(bool(value))

    def switch_to_input(self, pull: Pull | None = None) -> None:
        self.pin.pull = pull
        self.pin.drive(None)

    @property
    def value(self) -> bool:
        return (self.pin.level or 0) > 0.5

    @value.setter
    def value(self, value: bool) -> None:
        pin = self.pin
        if pin.driven is None:
            raise AttributeError("Cannot set value when direction is input.")
        pin.drive(bool(value))


class AnalogIn(PinUser):
    def __init__(self, pin: Pin) -> None:
        if pin.chip_name not in _ANALOG[pin.processor]:
            raise ValueError("Invalid pin")
        super().__init__(pin)

    @property
    def value(self) -> int:
        level = self.pin.sense() or 0
        return round(65535 * level) if level < 1 else 65535
