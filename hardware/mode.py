"""Carries the mode from boot.py to code.py, and across a reset, in four bytes that a reset keeps.

`restart` leaves b"PP?" and the mode's first letter; boot.py answers with b"PP=" and a letter.
"""

import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

try:
    import alarm
except ImportError:  # an RP2350
    alarm = None


def _kept_bytes() -> "Any":
    """Sleep memory, but an RP2350 has none, and most of an ESP32's firmwares clear it at a reset.

    They use a scratch register of the watchdog, and the idle coprocessor's first word.
    """
    if sys.platform in ("RP2350", "Espressif"):
        try:
            from memorymap import AddressRange

            start = 0x400D8010 if sys.platform == "RP2350" else 0x50000000
            return AddressRange(start=start, length=4)
        except (ImportError, ValueError):
            pass
    return alarm.sleep_memory if alarm else bytearray(4)


def read_mode(marks: bytes) -> "str | None":
    """The mode that was left with one of `marks`."""
    note = bytes(_kept_bytes()[0:4])
    if note[:2] == b"PP" and note[2:3] in marks:
        for mode in ("play", "hotsync", "calibrate"):
            if note[3] == ord(mode[0]):
                return mode
    return None


def set_mode(mode: str, mark: bytes = b"=") -> None:
    """What code.py will find."""
    _kept_bytes()[0:4] = b"PP" + mark + mode[0].encode()


def wake_note() -> "bytes | None":
    """What `hardware.sleep` left, if this start is the end of a deep sleep."""
    if not (alarm and alarm.wake_alarm and alarm.sleep_memory[4] == ord("Z")):
        return None
    return bytes(alarm.sleep_memory[6 : 6 + alarm.sleep_memory[5]])
