"""What a start was asked for, and boot.py's decision: the drive is writable by the game or by the
computer, never by both.
"""

import board
import storage
from microcontroller import delay_us

from hardware.mode import BOOT_PY, CODE_PY, alarm, kept_bytes, leave  # type: ignore[attr-defined]

# In the last two, code.py ends before it opens the store.
_MODES = ("play", "hotsync", "calibrate", "sleep", "repl")


def left_for(reader: bytes) -> "tuple[str | None, bytes | None]":
    """The mode and note that `hardware.mode` left, or two Nones if it was not for this reader."""
    kept = bytes(kept_bytes()[0:4])
    notes = {b"-": None, b"0": b"", b"1": kept[3:]}
    for mode in _MODES:
        if kept[:2] == reader + mode[0].encode() and kept[2:3] in notes:
            return mode, notes[kept[2:3]]
    return None, None


def wake_note() -> "bytes | None":
    """What `hardware.sleep` left, if this start is the end of a deep sleep."""
    if not (alarm and alarm.wake_alarm and alarm.sleep_memory[4] == ord("Z")):
        return None
    return bytes(alarm.sleep_memory[6 : 6 + alarm.sleep_memory[5]])


def hand_over_drive() -> None:
    """Give the game the drive, unless HotSync was asked for or the pen is held down.

    The drive is taken last. So after any failure, in a setting, a library or the touch chip, the
    computer keeps it and the owner can mend things. Prints nothing that varies, since that would
    rewrite boot_out.txt at every start.
    """
    mode, note = left_for(BOOT_PY)
    leave(CODE_PY, "hotsync")  # if this fails, play must wait, or it would save in the other store
    if note is None and wake_note() is None:
        mode = _mode_by_pen(mode)
    else:  # the player did not ask for this start, and a pen that is down is no held pen
        mode = mode or "play"
        _hide_console()
    if mode != "hotsync":
        storage.remount("/", readonly=False)
    leave(CODE_PY, mode, note)


def _hide_console() -> None:
    """A display that is built in has just been lit by the firmware."""
    try:
        board.DISPLAY.brightness = 0
    except (AttributeError, RuntimeError):  # there is none, or its backlight has no pin
        pass


def _mode_by_pen(asked: "str | None") -> str:
    from hardware.settings import SetupError
    from hardware.touch.choose import open_touch
    from hardware.wiring import Wiring

    try:
        wiring = Wiring()
        if wiring.panel != "builtin" and "TFT_SCK" not in wiring.pins:
            from displayio import release_displays

            release_displays()  # a CrowPanel's firmware holds the touch chip's bus
        if wiring.other_pins:
            from hardware.variants import with_right_pins

            wiring = with_right_pins(wiring)
        read = open_touch(wiring)
    except SetupError:
        return "hotsync"  # code.py meets it again, and explains it
    if asked:
        return asked
    if wiring.touch in ("ft5336", "stmpe610", "wing"):  # these measure in their own time
        delay_us(20000)
    for _ in range(5):
        if read() is None:
            return "play"
        delay_us(20000)
    return "hotsync"
