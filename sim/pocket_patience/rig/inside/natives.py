"""CircuitPython's native modules by name. Each has only what device code has needed so far."""

import gc
import os
import sys
from collections import namedtuple

from . import blitting, buses, driver, images, layers, pins, system
from .display import BusDisplay
from .wire import fault
from .world import SETUP, World

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class Module:
    def __init__(self, **members: object) -> None:
        for name, member in members.items():
            setattr(self, name, member)


def _free() -> int:
    """In a board's bytes, so that the program finds its heap as short as it would there."""
    return int(gc.mem_free() * 4 // 7)  # type: ignore[attr-defined]


def _board() -> Module:
    i2c = buses.I2C()
    members: dict[str, Any] = dict(pins.PINS, board_id=SETUP["board_id"], I2C=lambda: i2c)
    if SETUP["built_in_display"]:
        width, height = SETUP["size"]
        members["DISPLAY"] = BusDisplay(None, b"", width=width, height=height)
        members["DISPLAY"].auto_refresh = True
    return Module(**members)


def _nothing() -> None:
    """For calls that have no effect here."""


_pin_alarms = Module(PinAlarm=system.PinAlarm)
_spi_device = Module(SPIDevice=buses.SPIDevice)
_i2c_device = Module(I2CDevice=buses.I2CDevice)
Glyph = namedtuple("Glyph", "bitmap tile_index width height dx dy shift_x shift_y")

NATIVES = {
    "adafruit_bus_device": Module(spi_device=_spi_device, i2c_device=_i2c_device),
    "adafruit_bus_device.i2c_device": _i2c_device,
    "adafruit_bus_device.spi_device": _spi_device,
    "alarm": Module(
        exit_and_deep_sleep_until_alarms=system.exit_and_deep_sleep_until_alarms,
        wake_alarm=SETUP["kept"]["woke"] or None,
        light_sleep_until_alarms=system.light_sleep_until_alarms,
        pin=_pin_alarms,
        sleep_memory=World.sleep_memory,
        time=Module(TimeAlarm=system.TimeAlarm),
    ),
    "alarm.pin": _pin_alarms,
    "analogio": Module(AnalogIn=pins.AnalogIn),
    "atexit": Module(register=lambda function: None),
    "audiocore": Module(RawSample=pins.RawSample),
    "audioio": Module(AudioOut=pins.AudioOut),
    "bitmaptools": Module(
        blit=blitting.blit, fill_region=blitting.fill_region, readinto=blitting.readinto
    ),
    "board": _board(),
    "busdisplay": Module(BusDisplay=buses.SpiDisplay),
    "busio": Module(SPI=buses.SPI),
    "digitalio": Module(DigitalInOut=pins.DigitalInOut, Pull=Module(DOWN=0, UP=1)),
    "displayio": Module(
        Bitmap=images.Bitmap,
        Group=layers.Group,
        OnDiskBitmap=images.OnDiskBitmap,
        Palette=images.Palette,
        TileGrid=layers.TileGrid,
        release_displays=pins.release_displays,
    ),
    "fontio": Module(Glyph=Glyph),
    "fourwire": Module(FourWire=pins.FourWire),
    "gc": Module(collect=gc.collect, mem_alloc=gc.mem_alloc, mem_free=_free),  # type: ignore[attr-defined]
    "keypad": Module(Keys=pins.Keys),
    "memorymap": Module(AddressRange=system.address_range),
    "microcontroller": Module(
        Pin=pins.Pin,
        delay_us=system.delay_us,
        pin=Module(**pins.ON_CHIP),
        nvm=system.Nvm(),
        reset=lambda: driver.end("reset"),
    ),
    "os": Module(
        listdir=system.listdir,
        stat=lambda path: os.stat(system.on_drive(path)),
        sync=_nothing,
        uname=lambda: Module(sysname=SETUP["processor"]),
        urandom=system.urandom,
    ),
    "pwmio": Module(PWMOut=pins.PWMOut),
    "storage": Module(remount=system.remount),
    "supervisor": Module(
        reload=lambda: driver.end("reload"),
        reset_terminal=lambda width, height: None,
        runtime=system.Runtime(),
        ticks_ms=system.ticks_ms,
    ),
    "sys": Module(
        exit=sys.exit,
        modules=sys.modules,
        path=sys.path,
        platform=SETUP["platform"],
        stdin=system.Stdin(),
    ),
    "time": Module(monotonic=lambda: World.now / 1000, sleep=driver.sleep),
    "traceback": Module(print_exception=fault, format_exception=fault),
    "vectorio": Module(Rectangle=layers.Rectangle),
}
if SETUP["processor"] == "RP2350":
    del NATIVES["alarm"], NATIVES["alarm.pin"]
