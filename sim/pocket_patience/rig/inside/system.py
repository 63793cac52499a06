"""The drive, the flash, the serial console and the clock, as device code reaches them."""

import os
import random

from .driver import end, sleep
from .wire import tell
from .world import SETUP, World

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_READ_ONLY = 30
_TICKS_PERIOD = 1 << 29
_FIRST_WRAP_MS = 65_536
_open = open


def on_drive(path: str) -> str:
    """The drive is the working folder, so that no path holds more than it does on a board."""
    return path.lstrip("/") or "."


def open_file(path: str, mode: str = "r") -> "Any":
    if mode.strip("rbt") and not World.writable:
        raise OSError(_READ_ONLY)
    tell("opened", path, at_once=False)
    return _open(on_drive(path), mode)


def listdir(path: str = "") -> "list[str]":
    names = os.listdir(on_drive(path))
    names.sort()
    return names


def urandom(size: int) -> bytes:
    data = bytearray(size)
    for index in range(size):
        data[index] = random.getrandbits(8)
    return bytes(data)


def remount(mount_path: str, readonly: bool = False) -> None:
    if SETUP["attended"] and SETUP["processor"] != "ESP32":
        raise RuntimeError("Cannot remount '/' when visible via USB.")
    World.writable = not readonly


def ticks_ms() -> int:
    return (World.now - _FIRST_WRAP_MS) % _TICKS_PERIOD


def delay_us(us: int) -> None:
    World.now += us // 1000


def address_range(*, start: int, length: int) -> bytearray:
    """It outlives a reset, as sleep memory does here."""
    return World.sleep_memory


class Nvm:
    def __len__(self) -> int:
        return len(World.nvm)

    def __getitem__(self, index: slice) -> bytearray:
        self._fetch()
        return World.nvm[index]

    def __setitem__(self, index: slice, data: bytes) -> None:
        if isinstance(index, slice) and len(range(len(self))[index]) != len(data):
            raise ValueError("Slice and value different lengths.")
        self._fetch()
        World.nvm[index] = data

    def _fetch(self) -> None:
        """An ESP32 reads the whole of it into the heap for any access."""
        if SETUP["port"] == "esp32":
            bytearray(len(self))


class Runtime:
    autoreload = ble_workflow = True
    usb_connected = False

    @property
    def serial_bytes_available(self) -> int:
        return World.typed_count


class Stdin:
    def readinto(self, buffer: bytearray) -> None:
        if len(buffer) != 1 or not World.typed_count:
            raise RuntimeError("sys.stdin.readinto would wait")
        typed = World.typed
        buffer[0] = typed[0]
        World.typed_count -= 1
        for index in range(World.typed_count):
            typed[index] = typed[index + 1]


class TimeAlarm:
    def __init__(self, *, monotonic_time: float) -> None:
        self.monotonic_time = monotonic_time


class PinAlarm:
    def __init__(self, pin: object, *, value: bool, pull: bool = False) -> None:
        self.pin = pin


def light_sleep_until_alarms(timer: TimeAlarm, pen: "PinAlarm | None" = None) -> None:
    while World.now < timer.monotonic_time * 1000 and not (pen and World.touching):
        sleep(0.01)


def exit_and_deep_sleep_until_alarms(*alarms: PinAlarm, preserve_dios: object = ()) -> None:
    tell("deep_asleep", True)
    while not World.touching:
        sleep(0.02)
    end("woke")
