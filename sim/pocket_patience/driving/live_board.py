"""A virtual board from switching on to closing: its flash, its time and its shell."""

from collections.abc import Callable, Mapping
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Any, Self

from pocket_patience.common.errors import BadInput
from pocket_patience.driving.added_games import check_if_added
from pocket_patience.driving.places import Target
from pocket_patience.virtual.machine import Machine

if TYPE_CHECKING:
    from palmtop.shell import Shell

SAMPLE_MS = 10
LONGEST_WAIT_MS = 86_400_000

_SETTLE_MS = 10_000
_SLICE_MS = 1000


class NotRunning(Exception):
    """code.py has stopped, or has not reached its event loop."""


class LiveBoard:
    """A board that has been switched on. Close it, or use it in a `with`.

    With no `data` folder the flash is a fresh, temporary one. `before_boot` gets the board while
    it is still off. The other arguments are Machine's.

    Setting `interrupted` makes the command in hand raise KeyboardInterrupt between two of the
    device's turns.
    """

    def __init__(
        self,
        board: str = "titano",
        data: Path | None = None,
        drive: Path | None = None,
        settings: Mapping[str, object] | bytes | None = None,
        before_boot: Callable[[Self], None] | None = None,
        *,
        calibrated: bool = True,
        read_only: bool = False,
        threaded: bool = True,
        games: Path | None = None,
    ) -> None:
        self.interrupted = False
        self.drive, self.games = drive and Path(drive), games and Path(games)
        self._settings: Any = settings
        self._calibrated, self._read_only, self._threaded = calibrated, read_only, threaded
        with ExitStack() as self._resources:
            self._assemble(board, Path(data or self._temporary_folder()))
            if before_boot:
                before_boot(self)
            self._switch_on()
            self._resources = self._resources.pop_all()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Save, then switch off."""
        with self._resources:
            self.save()

    @property
    def shell(self) -> Any:
        """code.py's shell, or None while there is none. It is a new one after each boot."""
        machine = self.machine
        return None if machine.halted else machine.globals.get("shell")

    @property
    def game(self) -> Any:
        """The open game, also under a dialog; or None."""
        return getattr(self.shell and self.shell.app, "game", None)

    @property
    def asleep(self) -> bool:
        """Whether it is switched off, lightly or deeply."""
        return self.machine.deep_asleep or bool(self.shell and self.shell.asleep)

    @property
    def takes_text(self) -> bool:
        """Whether typed letters are text on this screen, and not shortcuts."""
        shell = self.shell
        return bool(shell and shell.forms and shell.forms[-1].writes and not self.asleep)

    @property
    def save_failure(self) -> str | None:
        """Why the computer is refusing writes to the data folder. It can be read after `close`."""
        return self._first_flash.failure or self.machine.flash.failure

    def targets(self) -> list[Target]:
        shell = self.shell
        if not shell:
            return []
        found = self.machine.call(lambda: [*shell.forms[-1].targets(), *shell.inputs.silkscreen()])
        return [Target(*target[:5]) for target in found]

    def running_shell(self) -> "Shell":
        shell: Shell | None = self.shell
        if not shell:
            raise NotRunning(f"code.py is not running: {self.machine.halted or 'it has no shell'}")
        return shell

    def in_shell(self, action: Callable[["Shell"], None]) -> None:
        shell = self.running_shell()
        self.machine.call(lambda: action(shell))
        self.settle()

    def save(self) -> None:
        if self.shell and not self.machine.deep_asleep:  # it saved before it slept
            self.machine.call(self.shell.save)

    def reboot(self) -> None:
        self.machine.power_off()
        self.machine.power_on()
        self.settle()

    def wake(self) -> None:
        if self.machine.deep_asleep:
            self.machine.wake()
            self.settle()

    def wait(self, ms: int) -> None:
        if not 0 <= ms <= LONGEST_WAIT_MS:
            raise BadInput(f"wait takes 0 to {LONGEST_WAIT_MS} ms (a day), not {ms}")
        self.wait_until(self.machine.now + ms)

    def wait_until(self, time: int) -> None:
        """Reach a time of the machine's. Reaching it in several calls comes to the same."""
        while self.machine.now + _SLICE_MS < time:
            self.advance(_SLICE_MS)
        if self.machine.now <= time:
            self.advance(time - self.machine.now)

    def settle(self) -> None:
        """Let a boot, animation, sound and thinking finish, for ten seconds at most."""
        self.pass_while(self._working, _SETTLE_MS)

    def pass_while(self, condition: Callable[[], bool], longest_ms: int) -> None:
        machine, deadline = self.machine, self.machine.now + longest_ms

        def goes_on() -> bool:
            return condition() and machine.now < deadline

        machine.advance_while(lambda: goes_on() and not self.interrupted, SAMPLE_MS)
        if self.interrupted and goes_on():
            raise KeyboardInterrupt

    def advance(self, ms: int) -> None:
        if self.interrupted:
            raise KeyboardInterrupt
        self.machine.advance(ms)

    def _working(self) -> bool:
        if self.machine.deep_asleep:
            return False
        shell = self.shell
        return bool(shell.busy) if shell else not self.machine.halted

    def _temporary_folder(self) -> Path:
        return Path(self._resources.enter_context(TemporaryDirectory(prefix="pocket-patience-")))

    def _assemble(self, board: str, data: Path) -> None:
        self.board, self.data = board.lower(), data
        self.machine = Machine(
            self.board,
            data,
            self.drive,
            self._settings,
            calibrated=self._calibrated,
            read_only=self._read_only,
            threaded=self._threaded,
            games=self.games,
        )
        self._resources.callback(self.machine.close)
        self.machine.on_import.append(partial(check_if_added, {}))
        if not hasattr(self, "_first_flash"):  # the user's, where `snapshot` brings others
            self._first_flash = self.machine.flash

    def _switch_on(self) -> None:
        self.machine.power_on()
        self.settle()
