"""Pins and what claims them: digitalio, analogio, pwmio, audioio, fourwire and keypad."""

from .checks import of_type, within
from .world import SETUP, World


class Pin:
    def __init__(self) -> None:
        self._claimed = False
        self._driven: bool | None = None


ON_CHIP = {chip_name: Pin() for chip_name in SETUP["pins"].values()}
PINS = {name: ON_CHIP[chip_name] for name, chip_name in SETUP.pop("pins").items()}


class Owner:
    """Something that holds a pin until it is released."""

    def __init__(self, pin: Pin) -> None:
        of_type(pin, Pin, "pin")
        if pin._claimed:
            raise ValueError("pin in use")
        pin._claimed = True
        self._pin = pin

    def deinit(self) -> None:
        self._pin._claimed, self._pin._driven = False, None

    def __enter__(self) -> "Owner":
        return self

    def __exit__(self, kind: object, error: object, traceback: object) -> None:
        self.deinit()


class DigitalInOut(Owner):
    _pulled_up = False

    def switch_to_output(self, value: bool = False) -> None:
        self._pin._driven = value

    def switch_to_input(self, pull: object = None) -> None:
        self._pin._driven, self._pulled_up = None, bool(pull)

    @property
    def value(self) -> bool:
        return self._pulled_up if self._pin._driven is None else self._pin._driven

    @value.setter
    def value(self, value: bool) -> None:
        if self._pin._driven is None:
            raise AttributeError("Cannot set value when direction is input.")
        self._pin._driven = bool(value)


_XL, _XR, _YD, _YU = (PINS.get("TOUCH_" + end, Pin()) for end in ("XL", "XR", "YD", "YU"))


class AnalogIn(Owner):
    """Reads the PyPortal's four-wire panel: one plate is driven, and the other senses."""

    @property
    def value(self) -> int:
        if _YD._driven is not None and _YU._driven is not None:
            return World.raw[0] << 4
        if _XL._driven is not None and _XR._driven is not None:
            return World.raw[1] << 4
        if World.touching:
            return 30000
        return 65535 if self._pin is _YU else 0


class PWMOut(Owner):
    def __init__(
        self,
        pin: Pin,
        *,
        duty_cycle: int = 0,
        frequency: int = 500,
        variable_frequency: bool = False,
    ) -> None:
        super().__init__(pin)
        self._variable = variable_frequency

    def _set_duty_cycle(self, value: int) -> None:
        within(value, 0, 65535, "duty_cycle")

    def _set_frequency(self, value: int) -> None:
        if not self._variable:
            raise AttributeError("PWM frequency not writable when variable_frequency is False")
        within(value, 1, 6_000_000, "frequency")

    duty_cycle = property(None, _set_duty_cycle)
    frequency = property(None, _set_frequency)


class RawSample:
    def __init__(self, buffer: object, *, sample_rate: int = 8000) -> None:
        self._buffer = buffer
        self.sample_rate = sample_rate


class AudioOut(Owner):
    def play(self, sample: RawSample, *, loop: bool = False) -> None:
        within(sample.sample_rate, 1, 1_000_000, "sample_rate")

    def stop(self) -> None:
        """Nothing is heard."""


class FourWire:
    """A board keeps this bus outside the heap, so the state is the class's."""

    _owners: "list[Owner]" = []

    def __init__(
        self, spi_bus: object, *, command: Pin, chip_select: Pin, reset: "Pin | None", baudrate: int
    ) -> None:
        FourWire._owners = [Owner(pin) for pin in (command, chip_select, reset) if pin]

    def send(self, command: int, data: bytes) -> None:
        within(command, 0, 255, "command")


def release_displays() -> None:
    while FourWire._owners:
        FourWire._owners.pop().deinit()


class Keys:
    """keypad.Keys, and its queue. No wired button is ever pressed."""

    def __init__(
        self, pins: "list[Pin]", *, value_when_pressed: bool, pull: bool, interval: float
    ) -> None:
        self._inputs = tuple(DigitalInOut(pin) for pin in pins)
        self._queue = bytearray(64 * 10)  # 64 events of a number and a time
        self.events = self

    def get(self) -> None:
        """No event."""

    clear = deinit = get
