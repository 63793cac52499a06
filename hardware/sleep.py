"""Deep sleep, from a start that has not opened saves.bin: `Board.end_by_reset` says why.

It ends the program, and the pen's interrupt then resets the board.
"""

import os
import sys
import time

import alarm
import displayio
import microcontroller
from alarm.pin import PinAlarm
from digitalio import DigitalInOut, Pull
from micropython import const

from hardware.panel import Panel
from hardware.touch.choose import open_touch

TYPE_CHECKING = False
if TYPE_CHECKING:
    from microcontroller import Pin

    from hardware.wiring import Wiring

_DISPLAY_OFF = const(0x28)
_SLEEP_IN = const(0x10)
# For this long after a reset the firmware puts a deep sleep off, and loses any tap meanwhile.
_SECONDS_AWAKE = const(5)


def can_wake(pin: "Pin") -> bool:
    """Whether a pin can end a deep sleep. An ESP32 would refuse one only as it is too late."""
    if sys.platform == "RP2040":
        return True
    chip = os.uname().sysname.upper().replace("-", "")[:7]  # its package may follow
    numbers = tuple(range(22)) if chip in ("ESP32S2", "ESP32S3") else ()
    if chip in ("ESP32", "ESP32D0", "ESP32PI"):
        numbers = (0, 2, 4, 12, 13, 14, 15, 25, 26, 27) + tuple(range(32, 40))
    return pin in [getattr(microcontroller.pin, "GPIO%d" % number, None) for number in numbers]


def deep_sleep(wiring: "Wiring", note: bytes) -> None:
    """Sleep until a tap or the power button. Returns only if one of them comes first."""
    panel = Panel(wiring)
    open_touch(wiring)  # which arms the chip's interrupt
    display = panel.open()
    display.brightness = 0
    display.bus.send(_DISPLAY_OFF, b"")
    display.bus.send(_SLEEP_IN, b"")
    pins = wiring.pins
    wakers = [pins["TOUCH_IRQ"]]
    if "KEY_POWER" in pins and can_wake(pins["KEY_POWER"]):
        wakers.append(pins["KEY_POWER"])
    if _woken_early(wakers):
        return
    alarm.sleep_memory[4 : 6 + len(note)] = b"Z" + bytes([len(note)]) + note
    displayio.release_displays()  # now, since a later release would undo the hold on the light
    wiring.release()
    alarms = [_pulled_up(pin) for pin in wakers]
    if sys.platform == "RP2040":
        # Its pins float in deep sleep, but for those of alarms. Alarms that never fire thus keep
        # the light off, and keep stray clocks from the two chips.
        alarms.append(PinAlarm(pins["BACKLIGHT"], value=True, pull=True))
        alarms += [_pulled_up(pins[select]) for select in ("TFT_CS", "TOUCH_CS") if select in pins]
        alarm.exit_and_deep_sleep_until_alarms(*alarms)
    light = DigitalInOut(pins["BACKLIGHT"])
    light.switch_to_output(False)
    alarm.exit_and_deep_sleep_until_alarms(*alarms, preserve_dios=[light])


def _woken_early(pins: "list[Pin]") -> bool:
    """Watch the pins until the firmware is willing to sleep."""
    lines = [DigitalInOut(pin) for pin in pins]
    for line in lines:
        line.switch_to_input(Pull.UP)
    while time.monotonic() < _SECONDS_AWAKE:
        microcontroller.delay_us(10000)
        if not all(line.value for line in lines):
            return True
    for line in lines:
        line.deinit()
    return False


def _pulled_up(pin: "Pin") -> PinAlarm:
    try:
        return PinAlarm(pin, value=False, pull=True)
    except ValueError:  # an ESP32's input-only pins have no pull, so boards fit a resistor
        return PinAlarm(pin, value=False)
