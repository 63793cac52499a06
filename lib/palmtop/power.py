"""Switching off and on. The handheld dozes while it is off, and later sleeps deeply."""

from displayio import Group

from hardware.clock import now

TYPE_CHECKING = False
if TYPE_CHECKING:
    from palmtop.shell import Shell


def switch_off(shell: "Shell") -> None:
    shell.finish()
    shell.inputs.cancel()
    shell.board.piezo.stop()
    shell.sound(())
    shell.save()
    shell.faults.request_done()
    shell.asleep = Sleep(shell)


class Sleep:
    """The shell has one for as long as the handheld is off."""

    _note: "bytes | None" = None  # what deep sleep keeps of the screen

    def __init__(self, shell: "Shell") -> None:
        self._shell = shell
        self._show(False)

    def _show(self, on: bool) -> None:
        shell, board = self._shell, self._shell.board
        shell.used_at = now()
        shell.screen.refresh()
        board.set_brightness(0)
        # A new root is sent once. One that is hidden or shown is sent once for each of its layers.
        board.display.root_group = shell.screen.root if on else Group()
        board.display.refresh()
        board.set_brightness(shell.prefs.brightness if on else 0)

    def end(self) -> None:
        self._shell.asleep = None
        self._show(True)

    def doze(self) -> None:
        """One wait. After long enough, a deep sleep, from which the handheld restarts."""
        shell = self._shell
        safe = not shell.saver.not_saving()
        if safe and shell.board.can_deep_sleep and shell.unused_for(shell.prefs.deep_sleep):
            if self._note is None:
                from palmtop import resume

                plain = len(shell.forms) == 1 and not (shell.inputs.keyed or shell.app.remembered)
                self._note = b"" if plain else resume.write(shell, shell.faults.moment())
            shell.board.deep_sleep(self._note)
        shell.board.doze()
