"""The state of the chip that outlives a program, and the ways in which a program can end."""

from collections.abc import Callable
from dataclasses import dataclass, field
from enum import Enum

from pocket_patience.flash import Flash
from pocket_patience.virtual.circuit import Circuit
from pocket_patience.virtual.console import Console
from pocket_patience.virtual.drive import Drive
from pocket_patience.virtual.lockstep import Clock

SafeModeReason = Enum("SafeModeReason", "NONE BROWNOUT HARD_FAULT USER")


class Reset(BaseException):
    """`microcontroller.reset()`."""


class Reload(BaseException):
    """`supervisor.reload()`."""


class DeepSleep(BaseException):
    """`alarm.exit_and_deep_sleep_until_alarms()`. `sleep` lasts until one of them goes off."""

    def __init__(self, sleep: Callable[[], None]) -> None:
        self.sleep = sleep


@dataclass
class Processor:
    """What outlives a program. `usb` says whether a computer is attached.

    An ESP32 loses its sleep memory at a reset. With `late_esp32`, as in CircuitPython 10.1 and 10.3
    after power-on, it keeps it then, and loses it at a reload or a light sleep instead.
    """

    circuit: Circuit
    clock: Clock
    flash: Flash
    drive: Drive
    urandom: Callable[[int], bytes]
    console: Console = field(default_factory=Console)
    sleep_memory: bytearray = field(default_factory=lambda: bytearray(256))
    safe_mode: SafeModeReason = SafeModeReason.NONE
    usb: bool = True
    late_esp32: bool = False
    ble_workflow: bool = False
    usb_devices: set[str] = field(default_factory=set)  # beside the drive and the console
    started: int = 0  # when it was last reset
    light_sleeps: int = 0
    deep_sleeps: int = 0
    wake_alarm: object = None  # what ended the deep sleep before this start
    scratch: bytearray = field(default_factory=lambda: bytearray(4))  # a word that a reset keeps

    @property
    def uptime(self) -> int:
        return self.clock.now - self.started

    @property
    def has_usb(self) -> bool:
        """A plain ESP32 has only a serial port."""
        return self.circuit.board.processor != "ESP32"

    @property
    def usb_connected(self) -> bool:
        return self.usb and self.has_usb

    def disturb_sleep_memory(self, by_reset: bool) -> None:
        if self.circuit.board.port == "esp32" and by_reset != self.late_esp32:
            self.sleep_memory[:] = bytes(len(self.sleep_memory))

    def lose_power(self) -> None:
        self.drive.drop_files()
        self.circuit.release_pins()
        self.circuit.panel.clear()
        for memory in (self.sleep_memory, self.scratch):
            memory[:] = bytes(len(memory))
        self.wake_alarm = None
        self.console.typed.clear()
