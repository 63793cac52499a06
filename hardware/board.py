"""What the shell is handed."""

import time

import microcontroller
import supervisor

from hardware.mode import BOOT_PY, leave
from hardware.modules import forget

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Protocol

    from hardware.calibration import Points
    from hardware.keys import Keys
    from hardware.pen import Pen
    from hardware.piezo import Piezo
    from hardware.storage.store import Store

    class Display(Protocol):
        """The part of `busdisplay.BusDisplay` that the program uses."""

        width: int
        height: int
        rotation: int
        brightness: float
        root_group: Any
        bus: Any

        def refresh(self) -> bool: ...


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
        display: Display
        pen: Pen
        keys: Keys
        piezo: Piezo
        store: Store
        dimmable: bool
        has_drive: bool
        mounting: bytes  # what a stored calibration is good for
        alarm: Any  # the firmware's module
        pins: dict[str, Any]  # those that deep sleep needs, by setting
        users: list[Any]  # and what must let go of them

    can_deep_sleep = False
    nap = 0  # milliseconds of one light sleep; 0 if it would miss a tap
    alarms: "tuple[Any, ...]" = ()

    def set_brightness(self, percent: int) -> None:
        """0 is dark. A backlight with no pin stays on, behind a black picture."""
        display = self.display
        if self.dimmable:
            display.brightness = percent / 100
        elif display.root_group.hidden == bool(percent):
            display.root_group.hidden = not percent
            display.refresh()

    def doze(self) -> None:
        """One wait while switched off: a light sleep on battery, short enough to catch a tap.

        A SAMD51 misses an alarm that is due at once, and then sleeps for three days. So there is
        no light sleep once floats are too coarse for the nap, nor if a collection used it up.
        """
        now = time.monotonic()
        if now < self.nap * 800 and not (self.pen.touching or supervisor.runtime.usb_connected):
            try:
                timer = self.alarm.time.TimeAlarm(monotonic_time=now + self.nap / 1000)
                if time.monotonic() < now + 0.01:
                    self.alarm.light_sleep_until_alarms(timer, *self.alarms)
                    return
            except ValueError:  # already past
                pass
        time.sleep(0.01 if self.pen.touching else 0.02)

    def deep_sleep(self, note: bytes = b"") -> None:
        """End the program until a tap resets the board, so save first. `note` takes 240 bytes.

        Returns at once if it cannot: see `can_deep_sleep`. Nor does it with a computer attached,
        when the firmware would only pretend, or with the pen down, which would wake it.
        """
        if self.can_deep_sleep and not (self.pen.touching or supervisor.runtime.usb_connected):
            from hardware.sleep import deep_sleep

            deep_sleep(self, note)

    def battery(self) -> "int | None":
        """The charge in percent, or None without a gauge or a battery pin."""
        return None

    def calibrate(self, raws: "Points", pixels: "Points") -> bool:
        """See `hardware.calibration.calibrate`, which is loaded only for the call."""
        from hardware.calibration import calibrate

        forget("hardware.calibration")
        return calibrate(self, raws, pixels)

    def start_afresh(self, note: bytes = b"") -> None:
        """Restart with an empty heap, so save first. The note, one byte at most, becomes `woke`.

        HotSync goes on, but a calibration is not asked for again. Does not return.
        """
        self.restart("hotsync" if self.mode == "hotsync" else "play", note)

    def restart(self, mode: str, note: "bytes | None" = None) -> None:
        """Reset into a mode. Unlike a reload, that writes nothing to the drive. Does not return."""
        leave(BOOT_PY, mode, note)
        microcontroller.reset()
