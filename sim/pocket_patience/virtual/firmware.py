"""CircuitPython's own modules, for one run of one program."""

import sys
import time
from collections.abc import Callable
from functools import cache, partial
from types import ModuleType, SimpleNamespace
from typing import Any, NoReturn

from pocket_patience.virtual import bitmap_tools, buses, keypad, layers, pins, sound
from pocket_patience.virtual.alarms import alarm_modules
from pocket_patience.virtual.blinka import displayio, fontio
from pocket_patience.virtual.displays import Displays
from pocket_patience.virtual.importer import Importer
from pocket_patience.virtual.lockstep import Clock
from pocket_patience.virtual.processor import Processor, Reload, Reset, SafeModeReason
from pocket_patience.virtual.standard import module, standard_modules

__all__ = ["Firmware", "Processor", "Reload", "Reset", "SafeModeReason", "keep_waits_within_turn"]

_TICKS_AT_POWER_ON = 0x1FFF0000  # so that the first wrap comes after 65 s
_EPOCH = 946684800  # a board's clock starts in the year 2000
# By platform: an RP2350's watchdog scratch 1, and the start of an ESP32's slow RTC memory.
_SCRATCH = {"RP2350": 0x400D8010, "Espressif": 0x50000000}


def keep_waits_within_turn(clock: Clock, name: str, library: ModuleType) -> None:
    """For each import. Our own code sleeps only between turns, but a driver waits for its chip."""
    if name.startswith("adafruit_") and (timing := getattr(library, "time", None)):
        members = {**vars(timing), "sleep": lambda seconds: clock.wait(round(seconds * 1000))}
        vars(library)["time"] = SimpleNamespace(**members)


class Firmware:
    """Fills an importer with the native modules. `booting` is true for boot.py and safemode.py."""

    def __init__(self, processor: Processor, importer: Importer, booting: bool) -> None:
        self._processor = processor
        self._booting = booting
        self._ending = False
        self._at_exit: list[Callable[[], None]] = []
        self.displays = Displays(processor.circuit, processor.clock.wait)
        processor.circuit.release_pins()
        if processor.circuit.board.built_in_display:
            self.displays.start_built_in()
        modules = [
            *standard_modules(processor.urandom(8)),
            *self._system(importer),
            *alarm_modules(processor),
            *self._wires(),
            *self._graphics(),
            self._board(),
        ]
        importer.native = {native.__name__: native for native in modules}
        importer.builtins["print"] = processor.console.print

    def end_program(self) -> None:
        """What follows a program, unless a reset or a power cut has ended it."""
        self._ending = True
        while self._at_exit:
            self._at_exit.pop()()
        self._processor.drive.close_files()

    def _system(self, importer: Importer) -> list[ModuleType]:
        processor = self._processor
        drive, console = processor.drive, processor.console
        mapped = processor.circuit.board.port != "samd51"
        return [
            module(
                "sys",
                modules=importer.modules,
                stdin=console,
                stdout=console,
                exit=sys.exit,
                maxsize=2**31 - 1,
                platform=processor.circuit.board.platform,
                implementation=SimpleNamespace(name="circuitpython", version=(10, 0, 0, "")),
            ),
            module(
                "os",
                listdir=drive.listdir,
                stat=drive.stat,
                sync=processor.flash.sync,
                urandom=processor.urandom,
                uname=lambda: SimpleNamespace(sysname=processor.circuit.board.sysname),
                sep="/",
            ),
            module(
                "time",
                sleep=self._sleep,
                monotonic=lambda: processor.uptime / 1000,
                monotonic_ns=lambda: processor.uptime * 1_000_000,
                time=lambda: _EPOCH + processor.uptime // 1000,
                localtime=lambda: time.gmtime(_EPOCH + processor.uptime // 1000),
            ),
            module(
                "traceback",
                print_exception=console.print_exception,
                format_exception=console.format_exception,
            ),
            module(
                "supervisor",
                runtime=_Runtime(processor),
                ticks_ms=lambda: (_TICKS_AT_POWER_ON + processor.uptime) % 2**29,
                reload=partial(self._restart, Reload),
                reset_terminal=lambda width, height: None,
                SafeModeReason=SafeModeReason,
            ),
            module(
                "microcontroller",
                nvm=processor.flash.nvm,
                reset=partial(self._restart, Reset),
                delay_us=self._delay_us,
                Pin=pins.Pin,
                pin=SimpleNamespace(**processor.circuit.on_chip),
            ),
            *([module("memorymap", AddressRange=self._address_range)] if mapped else []),
            module("atexit", register=lambda *call: self._at_exit.append(partial(*call))),
            module("storage", remount=self._remount),
            *[
                module(name, disable=partial(self._disable_usb_device, name))
                for name in ("usb_hid", "usb_midi")
                if processor.has_usb
            ],
        ]

    def _disable_usb_device(self, name: str) -> None:
        if not self._booting and self._processor.usb_connected:
            raise RuntimeError("Cannot change USB devices now")
        self._processor.usb_devices.discard(name)

    def _restart(self, signal: type[BaseException]) -> NoReturn:
        self._processor.disturb_sleep_memory(by_reset=signal is Reset)
        raise signal

    def _address_range(self, *, start: int, length: int) -> bytearray:
        processor = self._processor
        if (start, length) != (_SCRATCH.get(processor.circuit.board.platform), 4):
            raise ValueError("Address range not allowed")
        return processor.scratch

    def _sleep(self, seconds: float) -> None:
        """code.py's sleeps lie between two turns of its loop, where the desktop may look at it."""
        if seconds < 0:
            raise ValueError("sleep length must be non-negative")
        processor = self._processor
        self.displays.refresh_console(processor.console.text)
        (processor.clock.wait if self._booting else processor.clock.pause)(round(seconds * 1000))
        self._meet_ctrl_c()

    def _delay_us(self, us: int) -> None:
        self._processor.clock.wait(round(us / 1000))
        self._meet_ctrl_c()

    def _meet_ctrl_c(self) -> None:
        """To an `atexit` function it is only a key."""
        typed = self._processor.console.typed
        if typed.has_ctrl_c() and not self._ending:
            typed.clear()
            raise KeyboardInterrupt

    def _remount(self, mount_path: str, readonly: bool = False) -> None:
        if not self._booting and self._processor.usb_connected:
            raise RuntimeError("Cannot remount path when visible via USB.")
        self._processor.drive.writable = not readonly

    def _wires(self) -> list[ModuleType]:
        circuit, clock = self._processor.circuit, self._processor.clock
        modules = [
            module("digitalio", DigitalInOut=pins.DigitalInOut, Pull=pins.Pull),
            module("analogio", AnalogIn=pins.AnalogIn),
            module("busio", SPI=partial(buses.SPI, circuit.spi_chips), I2C=self._i2c),
            module("pwmio", PWMOut=partial(sound.PWMOut, circuit.pins.values(), circuit.ear)),
            module("keypad", Keys=partial(keypad.Keys, clock)),
        ]
        if enable := circuit.pins.get("SPEAKER_ENABLE"):
            modules += [
                module("audioio", AudioOut=partial(sound.AudioOut, circuit.ear, enable)),
                module("audiocore", RawSample=sound.RawSample),
            ]
        return modules

    def _i2c(self, scl: pins.Pin, sda: pins.Pin) -> buses.I2C:
        """The firmware leaves I2C_POWER off, as it does for code.py from CircuitPython 10.1."""
        circuit = self._processor.circuit
        return buses.I2C(circuit.i2c_chips, circuit.pins.get("I2C_POWER"), scl, sda)

    def _graphics(self) -> list[ModuleType]:
        def on_disk_bitmap(file: Any) -> Any:
            is_path = isinstance(file, str)
            return displayio.OnDiskBitmap(
                self._processor.drive.open(file, "rb") if is_path else file
            )

        return [
            module(
                "displayio",
                CIRCUITPYTHON_TERMINAL=self.displays.terminal,
                Bitmap=layers.Bitmap,
                Group=layers.Group,
                TileGrid=layers.TileGrid,
                Palette=displayio.Palette,
                ColorConverter=displayio.ColorConverter,
                OnDiskBitmap=on_disk_bitmap,
                release_displays=self.displays.release,
            ),
            module(
                "bitmaptools",
                blit=bitmap_tools.blit,
                fill_region=bitmap_tools.fill_region,
                readinto=bitmap_tools.readinto,
            ),
            module("vectorio", Rectangle=layers.Rectangle),
            module("fontio", Glyph=fontio.Glyph),
            module("busdisplay", BusDisplay=self.displays.BusDisplay),
            module("fourwire", FourWire=self.displays.FourWire),
        ]

    def _board(self) -> ModuleType:
        circuit = self._processor.circuit
        members: dict[str, Any] = {"board_id": circuit.board.board_id, **circuit.pins}
        if self.displays.current:
            members["DISPLAY"] = self.displays.current
        if "SCL" in circuit.pins:
            members["I2C"] = cache(partial(self._i2c, circuit.pins["SCL"], circuit.pins["SDA"]))
            if self._booting and circuit.board.seeks_monitor and circuit.i2c_chips:
                members["I2C"]()
        return module("board", **members)


class _Runtime:
    """`supervisor.runtime`."""

    def __init__(self, processor: Processor) -> None:
        self._processor = processor
        self.safe_mode_reason = processor.safe_mode
        self.autoreload = True

    @property
    def ble_workflow(self) -> bool:
        return self._processor.ble_workflow

    @ble_workflow.setter
    def ble_workflow(self, value: bool) -> None:
        if self._processor.circuit.board.port != "esp32":
            raise NotImplementedError
        self._processor.ble_workflow = value

    @property
    def serial_bytes_available(self) -> int:
        return len(self._processor.console.typed)

    @property
    def usb_connected(self) -> bool:
        return self._processor.usb_connected
