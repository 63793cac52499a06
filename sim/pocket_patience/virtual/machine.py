"""A whole virtual board: its circuit, its flash, and CircuitPython's way of starting programs."""

import contextlib
import io
import os
import sys
from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path
from types import ModuleType
from typing import Any, Self

from pocket_patience.common.boards import SetupError, parse
from pocket_patience.common.errors import BadInput
from pocket_patience.flash import Flash, PowerCut
from pocket_patience.virtual.boards import BOARDS, Description, describe, fitted
from pocket_patience.virtual.circuit import Circuit
from pocket_patience.virtual.commissioning import commission
from pocket_patience.virtual.console import KEYS
from pocket_patience.virtual.drive import Drive, settings_file
from pocket_patience.virtual.firmware import Firmware, keep_waits_within_turn
from pocket_patience.virtual.importer import Importer, Observer
from pocket_patience.virtual.lockstep import Clock
from pocket_patience.virtual.processor import DeepSleep, Processor, Reload, Reset, SafeModeReason
from pocket_patience.virtual.threadless import ThreadlessClock

__all__ = ["BOARDS", "KEYS", "Machine"]

_MOST_RESTARTS = 50  # without one pause in between
_ENDINGS = (PowerCut, Reset, Reload, DeepSleep)
_WAKING_TAP_MS = 30


class Machine:
    """Runs the device's code in lockstep with simulated time. Close it, or use it in a `with`.

    `data` is the folder of its flash, and `drive` a folder to boot instead of the program itself.
    `settings` are those of settings.toml by their full names, or the file's bytes; parts and wires
    are as they say. `calibrated=False` is a first boot. With `read_only`, boot.py never runs, as
    just after deploy. `uptime` is how many ms the first boot has already run. `urandom` is all its
    chance. `threaded=False` is for a Python that has no threads: see `threadless`.
    `games` is a folder of games to add to the drive.

    `globals` and `modules` are those of code.py, and change with each of its `boots`. `halted`
    says why it is not running. A start that goes straight to sleep is not counted, so while it is
    `deep_asleep` they are still the last program's. Tests reach further through `glass`,
    `circuit`, `flash` and `processor`.
    """

    def __init__(
        self,
        board: str | Description,
        data: Path,
        drive: Path | None = None,
        settings: Mapping[str, object] | bytes | None = None,
        *,
        calibrated: bool = True,
        read_only: bool = False,
        uptime: int = 0,
        threaded: bool = True,
        games: Path | None = None,
    ) -> None:
        described = describe(board) if isinstance(board, str) else board
        if not isinstance(settings, bytes) and (settings is not None or not drive):
            settings = settings_file({**described.settings, **(settings or {})})
        self.urandom: Callable[[int], bytes] = os.urandom
        self._clock = clock = Clock() if threaded else ThreadlessClock(lambda: self._live(None))
        with contextlib.ExitStack() as unless_it_fails:
            self.flash = unless_it_fails.enter_context(Flash(data, described.port))
            files = Drive(drive, self.flash, settings, games)
            unless_it_fails.pop_all()
        named = _named_in(files.settings())
        self.circuit = Circuit(fitted(described, named), named, lambda: clock.now)
        self.processor = Processor(self.circuit, clock, self.flash, files, self._chance)
        self.panel = self.circuit.panel
        self.glass = self.circuit.glass
        self.tones = self.circuit.ear.tones
        self.faults = self.processor.console.faults
        self.on_import: list[Observer] = [partial(keep_waits_within_turn, clock)]
        if isinstance(clock, ThreadlessClock):
            self.on_import.append(clock.watch)
        self.globals: dict[str, Any] = {}
        self.modules: dict[str, ModuleType] = {}
        self.boots = 0
        self.deep_asleep = False
        self.halted: str | None = "the power is off"
        self._to_commission = calibrated
        self._read_only = read_only
        self._uptime = uptime
        self._firmware: Firmware | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def now(self) -> int:
        """Milliseconds since it was made."""
        return self._clock.now

    @property
    def sounding(self) -> tuple[int, float] | None:
        """The (hz, loudness) of this moment."""
        return self.circuit.ear.sounding

    def power_on(self, safe_mode: str = "NONE") -> None:
        """Run boot.py, then code.py up to its first sleep. `safe_mode` is a SafeModeReason."""
        self.power_off()
        if self._to_commission:
            self._to_commission = False
            self._commission()
        self.processor.safe_mode = SafeModeReason[safe_mode]
        self._clock.start(lambda: self._live(Reset()))

    def power_off(self) -> None:
        """Pull the power, with no warning to the program."""
        self.flash.power_off()  # first, so that its open files are dead while the program unwinds
        self._clock.stop()
        self._lose_power()

    def close(self) -> None:
        """Pull the power, and free the data folder."""
        self.power_off()
        self.flash.close()

    def advance(self, ms: int) -> None:
        """Let time pass. It may run a little over, to finish a turn of the device's loop."""
        self._clock.advance(ms)

    def advance_while(self, condition: Callable[[], bool], ms: int) -> None:
        """Let time pass in steps of `ms`, each after a yes from the condition.

        Either thread asks it, so it may only look, or move the pen.
        """
        while condition():
            self._clock.advance(ms, condition)

    def touch(self, x: float, y: float) -> None:
        """Press the pen on an upright pixel."""
        self.glass.pen = x, y

    def lift(self) -> None:
        self.glass.pen = None

    def wake(self) -> None:
        """End a deep sleep, as a player does: with a tap."""
        if self.deep_asleep:
            held, self.glass.pen = self.glass.pen, (1, 1)
            self.advance(_WAKING_TAP_MS)
            self.glass.pen = held
            self.advance(_WAKING_TAP_MS)

    def press(self, key: str) -> None:
        """Send one of KEYS through the serial console."""
        if key not in KEYS:
            raise BadInput(f"unknown key {key!r}: choose from {', '.join(KEYS)}")
        self.type(KEYS[key])

    def type(self, text: str) -> None:
        """Send characters through the serial console. Ctrl-C stops the program at its next wait."""
        self.processor.console.typed.extend(text)

    @property
    def typing(self) -> bool:
        """Whether keys are still waiting for the device to read them."""
        return bool(self.processor.console.typed)

    def cut(self, steps: int) -> None:
        """Lose the power in the Nth flash erase or write from now, and then start again."""
        self.flash.cut(steps)

    def call(self, function: Callable[[], Any]) -> Any:
        """Run device code between two turns of its loop. None if it restarted the board."""
        try:
            return function()
        except _ENDINGS as ending:
            cause = ending
        if isinstance(cause, (PowerCut, Reset)):
            self.processor.drive.drop_files()  # so that they are dead while the program unwinds
        self._clock.stop()
        self._clock.start(lambda: self._live(cause))
        return None

    def _chance(self, count: int) -> bytes:
        return self.urandom(count)  # looked up late: a script may replace it

    def _live(self, cause: BaseException | None) -> None:
        """The device's thread: start, and start again after each reset, sleep and power cut.

        With no `cause`, the program first goes on from between two turns of its loop.
        """
        restarts = 0
        while restarts < _MOST_RESTARTS and not self._clock.stopping:
            paused = self._clock.pauses
            try:
                if cause is None:
                    self._execute(self.globals["shell"].run)
                    self._halt()
                elif self._start_after(cause):
                    self._run_code()
                return
            except _ENDINGS as ending:
                cause = ending
                self.processor.safe_mode = SafeModeReason.NONE
            restarts = restarts + 1 if paused == self._clock.pauses else 0
        self.halted = "it restarts over and over"

    def _start_after(self, cause: BaseException) -> bool:
        """All that comes between one code.py and the next. False if there will be no next."""
        processor = self.processor
        if isinstance(cause, (Reload, DeepSleep)):
            self._end_program()
        processor.drive.drop_files()
        if isinstance(cause, DeepSleep):
            cause = self._sleep_through(cause)
        else:
            processor.wake_alarm = None
        if isinstance(cause, PowerCut):
            self._lose_power()
        if processor.drive.lost:
            self.halted = "the power failed as the drive's directory was rewritten, and wiped it"
            return False
        return isinstance(cause, Reload) or self._boot()

    def _end_program(self) -> None:
        if self._firmware:
            self._firmware.end_program()

    def _sleep_through(self, deep_sleep: DeepSleep) -> BaseException:
        """With a computer attached the firmware only pretends, and then skips boot.py."""
        pretending = self.processor.usb_connected
        self.deep_asleep = True
        try:
            deep_sleep.sleep()
        finally:
            self.deep_asleep = False
        return Reload() if pretending else Reset()

    def _boot(self) -> bool:
        """What follows a reset. False if it ends in safe mode."""
        processor = self.processor
        processor.started = self.now - self._uptime
        processor.ble_workflow = self.circuit.board.port == "esp32"
        processor.usb_devices = {"usb_hid", "usb_midi"} if processor.has_usb else set()
        processor.drive.writable = not (processor.has_usb or self._read_only)
        if processor.safe_mode is SafeModeReason.NONE:
            if not self._read_only:
                self._run("/boot.py", booting=True)
            return True
        if processor.safe_mode is not SafeModeReason.USER:
            self._run("/safemode.py", booting=True)
        self.halted = "it is in safe mode"
        return False

    def _run_code(self) -> None:
        last, paused = (self.boots, self.globals, self.modules), self._clock.pauses
        self.boots += 1
        self.halted = None
        self._uptime = 0
        try:
            self._run("/code.py", booting=False)
        except DeepSleep:
            if paused == self._clock.pauses and last[0]:
                self.boots, self.globals, self.modules = last
            raise
        self._halt()

    def _halt(self) -> None:
        firmware = self._firmware
        assert firmware
        console = self.processor.console.text.strip()
        self.halted = console or "code.py ended"
        firmware.end_program()
        self.circuit.ear.hear(0, 0)
        firmware.displays.show_console(console)

    def _run(self, path: str, booting: bool) -> None:
        importer = Importer(self.processor.drive, () if booting else self.on_import)
        self._firmware = Firmware(self.processor, importer, booting)
        namespace: dict[str, Any] = {}
        if not booting:
            self.globals, self.modules = namespace, importer.modules
        self.processor.console.text = ""
        self._execute(lambda: importer.run(path, namespace))

    def _execute(self, program: Callable[[], None]) -> None:
        try:
            program()
        except SystemExit:
            pass
        except (Exception, KeyboardInterrupt) as error:
            self.processor.console.print_exception(error)

    def _commission(self) -> None:
        """Unheard and unseen. Whatever stops it here will stop code.py too, which reports it."""
        processor, glass = self.processor, self.glass
        waiting = glass.queued.copy()
        processor.drive.writable = not self._read_only
        importer = Importer(processor.drive, ())
        Firmware(processor, importer, booting=True)
        pen, glass.pen, noise, glass.noise = glass.pen, None, glass.noise, None
        glass.queued.clear()
        trouble = None
        with contextlib.suppress(Exception, SystemExit), contextlib.redirect_stderr(io.StringIO()):
            trouble = commission(importer, glass)
        if trouble == "damaged":
            print("Some saves were damaged; using those that are whole.", file=sys.stderr)
        glass.pen, glass.noise, glass.queued = pen, noise, waiting
        self._lose_power()
        self.panel.bus_bytes = 0

    def _lose_power(self) -> None:
        self.halted = "the power is off"
        self.processor.lose_power()


def _named_in(settings: bytes) -> dict[str, str]:
    """Nothing, if the board will refuse the file: it then says why itself."""
    try:
        return parse(settings)
    except SetupError:
        return {}
