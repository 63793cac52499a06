"""The five ways in which the boards measure the glass, each as its driver sees it."""

from collections import deque
from functools import partial

from pocket_patience.virtual.glass import Glass, Sample
from pocket_patience.virtual.pins import Pin

_Z1_PRESSED, _Z2_PRESSED = 900, 2800
_UNSETTLED = 32  # one part in this many: an assumption


class FourWires:
    """No chip: the processor drives one plate and reads the voltage through the other."""

    def __init__(self, glass: Glass, xl: Pin, xr: Pin, yd: Pin, yu: Pin) -> None:
        self._glass = glass
        self._sample: Sample = None
        self._first = xl
        for plate, other, axis in ((xl, xr), (yd, yu), 0), ((yd, yu), (xl, xr), 1):
            for pin, far_end in plate, plate[::-1]:
                pin.sense = partial(self._voltage, pin, far_end, other, axis)

    def _voltage(self, pin: Pin, far_end: Pin, other: tuple[Pin, Pin], axis: int) -> float | None:
        low, high = other[0].driven, other[1].driven
        if low is not None and high is not None:
            if not self._sample:
                return None
            return low + (high - low) * (self._sample[axis] + 0.5) / 4096
        if pin is self._first:  # a reading starts with the pressure
            self._sample = self._glass.sample()
        if far_end.driven is None or not self._sample:
            return far_end.driven
        return (_Z2_PRESSED if far_end.driven else _Z1_PRESSED) / 4096


class _SpiTouchChip:
    interrupts = True  # whether a touch pulls its interrupt line low

    def __init__(self, glass: Glass, wires: tuple[Pin, Pin, Pin | None], select: Pin) -> None:
        self.wires = wires
        self.select = select
        self._glass = glass


class Xpt2046(_SpiTouchChip):
    """Answers a command byte with 12 bits, after one idle clock. Gives nothing above 2.5 MHz.

    A position falls short unless the command before it has left the same plate powered.
    """

    _sample: Sample = None
    _powered: int | None = None  # the channel

    def exchange(self, data: bytes, baudrate: int) -> bytes:
        if baudrate > 2_500_000 or len(data) % 3:
            return b""
        return b"".join(map(self._convert, data[::3]))

    def _convert(self, command: int) -> bytes:
        channel = command >> 4 & 7 if command & 0x80 else 0
        if command & 0x80:
            self.interrupts = not command & 1
        if channel == 3:  # a reading starts with the pressure
            self._sample = self._glass.sample()
        sample, value = self._sample, 0
        if channel in (5, 1):  # x and y
            value = (sample or (0, 4095))[channel == 1]
            if self._powered != channel:
                value -= value // _UNSETTLED
        elif channel == 3:
            value = _Z1_PRESSED if sample else 0
        elif channel == 4:
            value = _Z2_PRESSED if sample else 4095
        self._powered = channel if command & 1 else None
        return (value << 3).to_bytes(3)


class Stmpe610(_SpiTouchChip):
    """Registers, and a `fifo` of samples that stay until read. It is mute while `starting`."""

    _CONTROL, _FIFO_STATE, _FIFO_SIZE, _DATA = 0x40, 0x4B, 0x4C, 0x57

    def __init__(self, glass: Glass, wires: tuple[Pin, Pin, Pin | None], select: Pin) -> None:
        super().__init__(glass, wires, select)
        self.fifo: deque[tuple[int, int]] = deque(maxlen=128)
        self.starting = 0  # exchanges
        self._registers = {0: 0x08, 1: 0x11}
        self._address: int | None = None
        self._bytes: deque[int] = deque()

    def exchange(self, data: bytes, baudrate: int) -> bytes:
        if self.starting or baudrate > 1_000_000:
            self.starting = max(0, self.starting - 1)
        elif self._address is not None:
            address, self._address = self._address, None
            return bytes([self._read(address)])
        elif data[0] & 0x80:
            self._address = data[0] & 0x7F
        else:
            self._registers[data[0]] = data[1]
            if data[0] == self._FIFO_STATE and data[1] & 1:
                self.fifo.clear()
        return b""

    def _read(self, address: int) -> int:
        if address == self._CONTROL and self._registers.get(address, 0) & 1:
            if sample := self._glass.sample():
                self.fifo.append(sample)
            return 0x81 if sample else 0x01
        if address == self._FIFO_STATE:
            return 0 if self.fifo else 0x20
        if address == self._FIFO_SIZE:
            return len(self.fifo)
        if address == self._DATA:
            if not self._bytes:
                x, y = self.fifo.popleft() if self.fifo else (0, 0)
                self._bytes.extend((x << 20 | y << 8 | 40).to_bytes(4))
            return self._bytes.popleft()
        return self._registers.get(address, 0)


class _I2cTouchChip:
    interrupts = True

    def __init__(self, glass: Glass, wires: tuple[Pin, ...] = ()) -> None:
        self.wires = wires
        self._glass = glass
        self._sample: Sample = None


class Tsc2007(_I2cTouchChip):
    """Answers a command byte with 12 bits, left-aligned."""

    address = 0x48

    def exchange(self, data: bytes) -> bytes:
        if not data:
            return b""
        function, self.interrupts = data[0] >> 4, not data[0] & 4
        if function == 14 and self.interrupts:  # a reading starts with the pressure alone
            self._sample = self._glass.sample()
        x, y = self._sample or (0, 4095)
        value = {12: x, 13: y, 14: _Z1_PRESSED if self._sample else 0}.get(function, 0)
        return (value << 4).to_bytes(2)


class Ft5336(_I2cTouchChip):
    """Registers, which give a finger's place in pixels of a 320x480 panel."""

    address = 0x38
    _FINGERS = 2

    def exchange(self, data: bytes) -> bytes:
        first = data[0] if data else 0
        if first == self._FINGERS:  # a reading starts with the count
            self._sample = self._glass.sample()
        registers = bytearray(256)
        registers[0xA3], registers[0xA8] = 0x11, 0x79
        if self._sample:
            low, span = (
                self._glass.mounting.low,
                self._glass.mounting.high - self._glass.mounting.low,
            )
            x, y = (
                max(0, min(size - 1, (raw - low) * size // span))
                for raw, size in zip(self._sample, (320, 480), strict=True)
            )
            registers[2:7] = 1, 0x80 | x >> 8, x & 255, y >> 8, y & 255
        return bytes(registers[first:])
