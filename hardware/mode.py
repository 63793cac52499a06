"""A message to the next program, in the four bytes that every port keeps across a reset.

They are its reader, the mode's first letter, the note's length ("-" for no note) and the note.
Each reader replaces the message, so that the reset button never finds an old one.
"""

import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from alarm import SleepMemory
    from memorymap import AddressRange

try:
    import alarm
except ImportError:  # an RP2350
    alarm = None

BOOT_PY, CODE_PY = b"?", b"="


def kept_bytes() -> "AddressRange | SleepMemory | bytearray":
    """Sleep memory, but an RP2350 has none, and most of an ESP32's firmwares clear it at a reset.

    They use a scratch register of the watchdog, and the idle coprocessor's first word.
    """
    if sys.platform in ("RP2350", "Espressif"):
        try:
            import memorymap

            start = 0x400D8010 if sys.platform == "RP2350" else 0x50000000
            return memorymap.AddressRange(start=start, length=4)
        except (ImportError, ValueError):
            pass
    return alarm.sleep_memory if alarm else bytearray(4)


def leave(reader: bytes, mode: str, note: "bytes | None" = None) -> None:
    """Replace the message."""
    if note and len(note) > 1:
        raise ValueError("a note takes one byte at most")
    tail = b"--" if note is None else b"1" + note if note else b"0-"
    kept_bytes()[0:4] = reader + mode[0].encode() + tail
