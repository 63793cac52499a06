"""busio and adafruit_bus_device, which is native on a board, with a touch chip at the far end."""

from .display import BusDisplay
from .pins import DigitalInOut, FourWire, Owner, Pin
from .world import SETUP, World

_TSC2007, _FT5336, _MAX17048 = 0x48, 0x38, 0x36
_ON_I2C = [_MAX17048] * SETUP["fuel_gauge"]
_ON_I2C += {"tsc2007": [_TSC2007], "ft5336": [_FT5336]}.get(SETUP["touch"], [])
_READ_ID = 0x04


class SpiDisplay(BusDisplay):
    """busdisplay.BusDisplay, with the arguments that a panel's driver passes on."""

    def __init__(
        self,
        display_bus: FourWire,
        init_sequence: bytes,
        *,
        width: int,
        height: int,
        backlight_pin: "Pin | None",
        auto_refresh: bool,
        brightness: float,
        color_depth: int = 16,
        backlight_pwm_frequency: int = 50000,
    ) -> None:
        super().__init__(display_bus, init_sequence, width=width, height=height)
        SpiDisplay.bus = display_bus  # type: ignore[attr-defined]


class Bus:
    _locked = False

    def try_lock(self) -> bool:
        free, self._locked = not self._locked, True
        return free

    def unlock(self) -> None:
        self._locked = False

    def _need_lock(self) -> None:
        if not self._locked:
            raise RuntimeError("Function requires lock")


class SPI(Bus):
    def __init__(self, clock: Pin, mosi: Pin, miso: "Pin | None") -> None:
        self._owners = [Owner(pin) for pin in (clock, mosi, miso) if pin]

    def deinit(self) -> None:
        for owner in self._owners:
            owner.deinit()

    def configure(self, *, baudrate: int) -> None:
        self._need_lock()

    def write_readinto(self, sent: bytes, answer: bytearray) -> None:
        """XPT2046 conversions, of three bytes each."""
        self._need_lock()
        for at in range(0, len(sent), 3):
            channel = sent[at] >> 4 & 7
            if channel in (5, 1):
                value = World.raw[channel == 1]
            else:
                value = 1000 + 250 * channel if World.touching else 4095 * (channel == 4)
            answer[at + 1], answer[at + 2] = value >> 5, value << 3 & 255

    def write(self, sent: bytes) -> None:
        self._need_lock()
        _Stmpe610.register = sent[0] & 0x7F

    def readinto(self, answer: bytearray) -> None:
        self._need_lock()
        if SETUP["touch"] == "xpt2046" and _Stmpe610.register == _READ_ID:  # of the panel
            answer[0], answer[1] = SETUP["maker"] >> 1, SETUP["maker"] << 7 & 255
        else:
            answer[0] = _Stmpe610.read()


class _Stmpe610:
    """Its queue holds one sample while the pen is down."""

    register = 0
    _byte = 0

    @classmethod
    def read(cls) -> int:
        if cls.register == 0x57:  # a sample, in four bytes
            cls._byte = (cls._byte - 1) % 4
            return (World.raw[0] << 20 | World.raw[1] << 8) >> 8 * cls._byte & 255
        if cls.register < 2:  # the version
            return 0x11 if cls.register else 0x08
        if cls.register == 0x40:  # control
            return 0x80 * World.touching
        return int(World.touching) if cls.register == 0x4C else 0x20


class I2C(Bus):
    def scan(self) -> "list[int]":
        self._need_lock()
        return list(_ON_I2C)


class SPIDevice:
    def __init__(
        self,
        spi: SPI,
        chip_select: DigitalInOut,
        *,
        baudrate: int = 100000,
        polarity: int = 0,
        phase: int = 0,
    ) -> None:
        self._bus, self._select = spi, chip_select

    def __enter__(self) -> SPI:
        self._bus.try_lock()
        return self._bus

    def __exit__(self, kind: object, error: object, traceback: object) -> None:
        self._bus.unlock()


class I2CDevice:
    def __init__(self, i2c: I2C, device_address: int) -> None:
        if device_address not in _ON_I2C:
            raise ValueError(f"No I2C device at address: {device_address}")
        self._address = device_address

    def __enter__(self) -> "I2CDevice":
        return self

    def __exit__(self, kind: object, error: object, traceback: object) -> None:
        """Nothing else is on the bus."""

    def write(self, sent: bytes, *, end: int) -> None:
        """No register that is written matters here."""

    def write_then_readinto(
        self,
        sent: bytes,
        answer: bytearray,
        *,
        out_end: int = 1,
        in_start: int = 0,
        in_end: int = 2,
    ) -> None:
        first = sent[0]
        if self._address == _TSC2007:
            function = first >> 4
            value = World.raw[function - 12] if function in (12, 13) else 900 * World.touching
            answer[0], answer[1] = value >> 4, value << 4 & 255
            return
        for at in range(in_start, in_end):
            answer[at] = _register(self._address, first + at - in_start)


def _register(address: int, number: int) -> int:
    if address == _MAX17048:  # its version, and a charge of 80%
        return 0x12 if number == 9 else 80 * (number == 4)
    if 3 <= number <= 6:
        return World.raw[number > 4] >> 8 * (number & 1) & 255
    return int(World.touching) if number == 2 else 0x11 if number == 0xA3 else 0x79
