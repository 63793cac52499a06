"""boot.py's decision: the drive is writable by the game or by the computer, never by both."""

import storage
from microcontroller import delay_us

from hardware.mode import read_mode, set_mode, wake_note


def hand_over_drive() -> None:
    """Give the game the drive, unless HotSync was asked for or the pen is held down.

    The drive is taken last. So after any failure, in a setting, a library or the touch chip, the
    computer keeps it and the owner can mend things. Prints nothing that varies, since that would
    rewrite boot_out.txt at every start.
    """
    asked = read_mode(b"?")
    set_mode("hotsync")  # if this fails, play must wait, or its saves would go to the other store
    # The tap that ends a deep sleep is no held pen.
    mode = "play" if wake_note() is not None else _mode_by_pen(asked)
    if mode != "hotsync":
        storage.remount("/", readonly=False)
        set_mode(mode)


def _mode_by_pen(asked: "str | None") -> str:
    from hardware.settings import SetupError
    from hardware.touch.choose import open_touch
    from hardware.wiring import Wiring

    try:
        wiring = Wiring()
        if wiring.panel != "builtin" and "TFT_SCK" not in wiring.pins:
            from displayio import release_displays

            release_displays()  # a CrowPanel's firmware holds the touch chip's bus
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
