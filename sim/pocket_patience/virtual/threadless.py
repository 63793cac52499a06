"""Simulated time where Python has no threads, as in a browser.

With no thread to leave waiting, a pause only notes when it ends. The shell's loop is left before
its next turn, and entered again when that turn is due. So this serves only a program whose
code.py ends in `shell.run()`, on a board that is plugged in and so never waits for an alarm.
"""

from collections.abc import Callable
from types import ModuleType

from pocket_patience.virtual.lockstep import Clock, PowerOff

_LONGEST_TURN_MS = 10_000


class _BetweenTurns(BaseException):
    """Leaves the shell's loop. Not an Exception, so that the loop does not take it for a fault."""


class ThreadlessClock(Clock):
    """`resume` enters the shell's loop again. Let `watch` see each import of the program."""

    def __init__(self, resume: Callable[[], None]) -> None:
        super().__init__()
        self._resume = resume
        self._next: Callable[[], None] | None = None
        self._turn_began = 0
        self._wakes_at: int | None = None  # while it is paused

    def watch(self, name: str, module: ModuleType) -> None:
        if name == "palmtop.shell":
            turn = module.Shell.turn

            def when_due(shell: object) -> None:
                self._begin_turn()
                turn(shell)

            module.Shell.turn = when_due

    def start(self, device: Callable[[], None]) -> None:
        self.stopping = False
        self._next, self._turn_began, self._wakes_at = device, self.now, None
        self.advance(0)

    def advance(self, ms: int, again: Callable[[], bool] | None = None) -> None:
        self._deadline = self.now + ms
        device, self._next = self._next, None
        try:
            self._device_running = True
            if device:
                device()
        except _BetweenTurns:
            self._next = self._resume
        except PowerOff:
            pass
        finally:
            self._device_running = False
        self.now = max(self.now, self._deadline)

    def stop(self) -> None:
        self.stopping, self._next = True, None

    def pause(self, ms: int, woken: Callable[[], bool] | None = None) -> None:
        if not self._device_running:
            self.wait(ms)
            return
        self.pauses += 1
        if self._wakes_at is not None:  # an earlier pause of the same turn
            self.wait(max(0, self._wakes_at - self.now))
        self._wakes_at = self.now + ms
        if self.now - self._turn_began > _LONGEST_TURN_MS:
            raise PowerOff  # it waits for input, and none can come while it runs

    def _begin_turn(self) -> None:
        if self._wakes_at is not None:
            self.wait(max(0, min(self._wakes_at, self._deadline) - self.now))
            if self._wakes_at > self._deadline:
                raise _BetweenTurns
        self._turn_began, self._wakes_at = self.now, None
