"""What the shell is handed."""

import time

import microcontroller
import supervisor
from micropython import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from alarm.pin import PinAlarm
    from busdisplay import BusDisplay

    from hardware.calibration import Points
    from hardware.keys import Keys
    from hardware.pen import Pen
    from hardware.piezo import Piezo
    from hardware.storage.store import Store


_FINE_SECONDS = const(800000)  # of uptime: after nine days a float is too coarse for an alarm


class Board:
    """A board's parts, fitted by `hardware.setup.connect`.

    `display` is upright, with auto_refresh off. `mode` is "play", "calibrate" or "hotsync", in
    which the computer has the drive and the store refuses to save. `dimmable` says whether the
    backlight can be set, and `has_drive` whether a computer can see the drive at all. `woke` is
    the note of the `deep_sleep` or `start_afresh` that led to this start, or None.
    """

    if TYPE_CHECKING:
        name: str
        mode: str
        woke: bytes | None
        display: BusDisplay
        pen: Pen
        keys: Keys
        piezo: Piezo
        store: Store
        dimmable: bool
        has_drive: bool
        set_up_by: str  # the modules that have done their work once it is connected
        mounting: bytes  # what a stored calibration is good for

    can_deep_sleep = False
    pen_alarm: "PinAlarm | None" = None  # ends a light sleep, where that saves power

    def set_brightness(self, percent: int) -> None:
        """0 is dark. A backlight with no pin stays on."""
        if self.dimmable:
            self.display.brightness = percent / 100

    def doze(self) -> None:
        """One wait while switched off, which a tap cannot slip through."""
        now = time.monotonic()
        if self.pen_alarm and self._may_sleep() and now < _FINE_SECONDS:
            alarm = __import__("alarm")  # optional: a firmware without it has no pen_alarm
            timer = alarm.time.TimeAlarm(monotonic_time=now + 1)
            alarm.light_sleep_until_alarms(timer, self.pen_alarm)
        else:
            time.sleep(0.01 if self.pen.touching else 0.02)

    def deep_sleep(self, note: bytes = b"") -> None:
        """As `start_afresh`, but sleep until a tap first. Returns at once if it cannot."""
        if self.can_deep_sleep and self._may_sleep():
            self.restart("sleep", note)

    def _may_sleep(self) -> bool:
        """The pen would wake it at once, and with a computer attached the firmware pretends."""
        return not (self.pen.touching or supervisor.runtime.usb_connected)

    def battery(self) -> "int | None":
        """The charge in percent, or None without a gauge or a battery pin."""
        return None

    def calibrate(self, raws: "Points", pixels: "Points") -> bool:
        """See `hardware.calibration.calibrate`, which is seldom needed."""
        from hardware.calibration import calibrate

        return calibrate(self, raws, pixels)

    def start_afresh(self, note: bytes = b"") -> None:
        """Restart with an empty heap, so save first. The note, one byte at most, becomes `woke`.

        HotSync goes on, but a calibration is not asked for again. Does not return.
        """
        self.restart("hotsync" if self.mode == "hotsync" else "play", note)

    def restart(self, mode: str, note: "bytes | None" = None) -> None:
        """Reset into a mode. Unlike a reload, that writes nothing to the drive. Does not return."""
        from hardware.mode import BOOT_PY, leave

        leave(BOOT_PY, mode, note)
        microcontroller.reset()

    def end_by_reset(self) -> None:
        """For `atexit`: do what the firmware does after a program, but by way of a reset.

        Else it would close saves.bin. That rewrites the drive's directory, and a power cut in that
        write can wipe the drive.
        """
        try:
            try:
                from hardware.ending import next_mode

                mode = next_mode(self)
            except KeyboardInterrupt:  # a second Ctrl-C, which CircuitPython 10 gives as a key
                mode = "repl"
            self.restart(mode)
        except (MemoryError, KeyboardInterrupt):  # the reset is what matters
            microcontroller.reset()
