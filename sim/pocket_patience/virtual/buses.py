"""`busio`: SPI and I2C, carrying bytes to whichever chips are wired to their pins."""

import errno
from collections.abc import Sequence
from typing import Protocol

from pocket_patience.virtual.pins import Pin, PinUser

_ESP32_CLOCK = 80_000_000
_ESP32_FASTEST = _ESP32_CLOCK // 3  # the first ESP32's limit, on all but one set of pins


class SpiChip(Protocol):
    wires: tuple[Pin, Pin, Pin | None]  # clock, data in, data out
    select: Pin

    def exchange(self, data: bytes, baudrate: int) -> bytes:
        """Take bytes, and give as many back (or none)."""


class I2cChip(Protocol):
    address: int
    wires: tuple[Pin, ...]  # clock, data

    def exchange(self, data: bytes) -> bytes:
        """Take a write, and give what a read would find."""


class _Bus(PinUser):
    _locked = False

    def try_lock(self) -> bool:
        free, self._locked = not self._locked, True
        return free

    def unlock(self) -> None:
        self._locked = False

    def _need_lock(self) -> None:
        if not (self._locked and self.pin):
            raise RuntimeError("Function requires lock")


class SPI(_Bus):
    """`frequency` is the rate that it gives. `rebuilds` counts the slow changes of an ESP32's."""

    def __init__(self, chips: Sequence[SpiChip], clock: Pin, mosi: Pin, miso: Pin | None = None):
        pins = [pin for pin in (clock, mosi, miso) if pin]
        if clock.port == "rp2040":
            # Clock, out and in have fixed places in each four pins, and each eight have one bus.
            places = [pin.number % 4 for pin in pins]
            if places != [2, 3, 0][: len(pins)] or len({pin.number // 8 % 2 for pin in pins}) > 1:
                raise ValueError("Invalid pins")
        super().__init__(*pins)
        self._chips = [chip for chip in chips if chip.wires[:2] == (clock, mosi)]
        self._miso = miso
        self.frequency, self.rebuilds = 250_000, 0

    def configure(self, *, baudrate: int = 100_000, polarity: int = 0, phase: int = 0) -> None:
        self._need_lock()
        if self.pin.port != "esp32":
            self.frequency = baudrate
        elif baudrate != self.frequency:
            self.rebuilds += 1
            divisor = _ESP32_CLOCK // baudrate or 1
            rates = _ESP32_CLOCK // divisor, _ESP32_CLOCK // (divisor + 1)
            self.frequency = min(rates, key=lambda rate: abs(rate - baudrate))
            if self.pin.processor == "ESP32" and self.frequency > _ESP32_FASTEST:
                raise RuntimeError("SPI configuration failed")

    def write(self, buffer: bytes) -> None:
        self._exchange(buffer)

    def readinto(self, buffer: bytearray) -> None:
        self.write_readinto(bytes(len(buffer)), buffer)

    def write_readinto(self, out_buffer: bytes, in_buffer: bytearray) -> None:
        if len(out_buffer) != len(in_buffer):
            raise ValueError("buffer slices must be of equal length")
        in_buffer[:] = self._exchange(out_buffer) or bytes(len(in_buffer))

    def _exchange(self, data: bytes) -> bytes:
        self._need_lock()
        answer = b""
        for chip in self._chips:
            if chip.select.driven == 0:
                said = chip.exchange(data, self.frequency)
                if chip.wires[2] is self._miso:
                    answer = said
        return answer


class I2C(_Bus):
    """`supply` is the pin that powers the bus's pull-up resistors, if they are switched."""

    def __init__(self, chips: Sequence[I2cChip], supply: Pin | None, scl: Pin, sda: Pin) -> None:
        self._chips = {chip.address: chip for chip in chips if chip.wires == (scl, sda)}
        if not self._chips or (supply and not supply.driven):
            raise RuntimeError("No pull up found on SDA or SCL; check your wiring")
        super().__init__(scl, sda)

    def scan(self) -> list[int]:
        self._need_lock()
        return sorted(self._chips)

    def writeto(
        self, address: int, buffer: bytes, *, start: int = 0, end: int | None = None
    ) -> None:
        self._exchange(address, buffer[start:end])

    def readfrom_into(self, address: int, buffer: bytearray) -> None:
        self.writeto_then_readfrom(address, b"", buffer)

    def writeto_then_readfrom(
        self,
        address: int,
        out_buffer: bytes,
        in_buffer: bytearray,
        *,
        out_start: int = 0,
        out_end: int | None = None,
        in_start: int = 0,
        in_end: int | None = None,
    ) -> None:
        count = len(in_buffer[in_start:in_end])
        answer = self._exchange(address, out_buffer[out_start:out_end])
        in_buffer[in_start:in_end] = answer[:count].ljust(count, b"\xff")

    def _exchange(self, address: int, data: bytes) -> bytes:
        self._need_lock()
        if address not in self._chips:
            raise OSError(errno.ENODEV, "No such device")
        return self._chips[address].exchange(bytes(data))
