"""Deep sleep. It ends the program, and the pen's interrupt then resets the board."""

import os
import sys

import alarm
import displayio
import microcontroller
from alarm.pin import PinAlarm
from digitalio import DigitalInOut
from micropython import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from hardware.board import Board

_DISPLAY_OFF = const(0x28)
_SLEEP_IN = const(0x10)
_LONGEST_NOTE = const(240)


def can_wake(pin: object) -> bool:
    """Whether a pin can end a deep sleep. An ESP32 would refuse one only as it is too late."""
    if sys.platform == "RP2040":
        return True
    chip = os.uname().sysname.upper().replace("-", "")
    numbers = tuple(range(22)) if chip in ("ESP32S2", "ESP32S3") else ()
    if chip == "ESP32":
        numbers = (0, 2, 4, 12, 13, 14, 15, 25, 26, 27) + tuple(range(32, 40))
    return pin in [getattr(microcontroller.pin, "GPIO%d" % number, None) for number in numbers]


def deep_sleep(board: "Board", note: bytes) -> None:
    """See `Board.deep_sleep`."""
    if len(note) > _LONGEST_NOTE:
        raise ValueError("note is too long")
    alarm.sleep_memory[4 : 6 + len(note)] = b"Z" + bytes([len(note)]) + note
    board.piezo.stop()
    board.display.brightness = 0
    board.display.bus.send(_DISPLAY_OFF, b"")
    board.display.bus.send(_SLEEP_IN, b"")
    displayio.release_displays()  # now, since a later release would undo the hold on the light
    for user in board.users:
        user.deinit()
    pins = board.pins
    alarms = [_pulled_up(pins["TOUCH_IRQ"])]
    if "KEY_POWER" in pins and can_wake(pins["KEY_POWER"]):
        alarms.append(_pulled_up(pins["KEY_POWER"]))
    if sys.platform == "RP2040":
        # Its pins float in deep sleep, but for those of alarms. Alarms that never fire thus keep
        # the light off, and keep stray clocks from the two chips.
        alarms.append(PinAlarm(pins["BACKLIGHT"], value=True, pull=True))
        alarms += [_pulled_up(pins[select]) for select in ("TFT_CS", "TOUCH_CS") if select in pins]
        alarm.exit_and_deep_sleep_until_alarms(*alarms)
    light = DigitalInOut(pins["BACKLIGHT"])
    light.switch_to_output(False)
    alarm.exit_and_deep_sleep_until_alarms(*alarms, preserve_dios=[light])


def _pulled_up(pin: object) -> "Any":
    try:
        return PinAlarm(pin, value=False, pull=True)
    except ValueError:  # an ESP32's input-only pins have no pull, so boards fit a resistor
        return PinAlarm(pin, value=False)
