"""Switching off and on. The handheld dozes while it is off, and later sleeps deeply."""

from micropython import const

from hardware.clock import now, since
from palmtop.faults import Moment

TYPE_CHECKING = False
if TYPE_CHECKING:
    from palmtop.shell import Shell

_MINUTE_MS = const(60000)


class Power:
    def __init__(self, shell: "Shell") -> None:
        self._shell = shell
        self.asleep = False
        self.used_at = now()
        self._note: bytes | None = None  # what deep sleep keeps of the screen

    def switch_on(self) -> None:
        self._switch(True)

    def switch_off(self) -> None:
        shell = self._shell
        shell.finish()
        shell.inputs.cancel()
        shell.board.piezo.stop()
        shell.sound(())
        shell.save()
        shell.faults.request_done()
        self._switch(False)

    def _switch(self, on: bool) -> None:
        self.used_at, self._note = now(), None
        if self.asleep == on:
            screen, board = self._shell.screen, self._shell.board
            screen.refresh()
            self.asleep = screen.root.hidden = not on
            board.set_brightness(0)
            board.display.refresh()
            board.set_brightness(self._shell.prefs.brightness if on else 0)

    def _unused_for(self, minutes: int) -> bool:
        """0 minutes is Never."""
        return minutes > 0 and since(self.used_at) >= minutes * _MINUTE_MS

    def tick(self) -> None:
        if self._unused_for(self._shell.prefs.auto_off):
            self.switch_off()

    def doze(self) -> None:
        """One wait while switched off. After long enough, a deep sleep, from which it restarts."""
        shell = self._shell
        if shell.board.can_deep_sleep and self._unused_for(shell.prefs.deep_sleep):
            if self._note is None:
                from palmtop import resume

                plain = len(shell.forms) == 1 and not (shell.inputs.keyed or shell.app.remembered)
                self._note = b"" if plain else resume.write(shell, Moment(shell))
            shell.board.deep_sleep(self._note)
        shell.board.doze()
