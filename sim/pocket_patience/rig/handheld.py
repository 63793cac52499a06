"""The simulator's Handheld over MicroPython, so that scripts mean the same on both."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, NoReturn

from pocket_patience.common.errors import BadInput
from pocket_patience.deploy.settings_file import PYSTACK
from pocket_patience.driving.handheld import Handheld
from pocket_patience.driving.pen import Pen
from pocket_patience.driving.places import Target
from pocket_patience.rig import frames, staging
from pocket_patience.rig.interpreter import mpy_cross
from pocket_patience.rig.machine import RigMachine
from pocket_patience.rig.remote import Remote
from pocket_patience.virtual.boards import describe

HEAP_BUDGET = 224 * 1024
HEAP_NEEDED = 276 * 1024  # by the largest panels, which miss that budget: see docs/budgets.md
STACK_BUDGET = PYSTACK * 9 // 10  # what deploy sets, with a tenth to spare
ROOMY_HEAP = 1024 * 1024
# The name at which the firmware's table doubles. A board has about 50 more than the rig.
FIRST_GROWTH = 1261

_SHELL, _NOT_YET_DUE = "lib/palmtop/shell.py", b"if late < _POLL_MS"


def _always_listening(files: Mapping[str, bytes]) -> Mapping[str, bytes]:
    """Work takes no time here, so the shell would never sample the pen in the midst of it."""
    shell = files.get(_SHELL)
    if shell is None:
        return files
    assert shell.count(_NOT_YET_DUE) == 1
    return {**files, _SHELL: shell.replace(_NOT_YET_DUE, b"if False")}


class Rig(Handheld):
    """A board that has been switched on, with `heap` bytes for all of the device's code.

    `games` is a folder of added games, and `files` replaces the program. `count_frames` fills
    `machine.deepest` and `machine.ran`, and needs a roomy heap. `weigh_imports` fills
    `machine.imports`.
    A refresh takes `pixel_ns` of simulated time a pixel.
    With `may_run_out`, a MemoryError is the program's to deal with, and `machine.restarts` counts.
    """

    machine: RigMachine  # type: ignore[assignment]

    def __init__(
        self,
        board: str = "titano",
        heap: int = HEAP_NEEDED,
        *,
        games: Path | None = None,
        files: dict[str, bytes] | None = None,
        settings: dict[str, str] | None = None,
        count_frames: bool = False,
        weigh_imports: bool = False,
        may_run_out: bool = False,
        pixel_ns: int = 0,
    ) -> None:
        self._heap, self._files = heap, files or staging.program(board, games)
        self._count_frames, self._weigh_imports = count_frames, weigh_imports
        self._pixel_ns, self._may_run_out = pixel_ns, may_run_out
        super().__init__(board, settings=settings, games=games)

    def __exit__(self, *failure: object) -> None:
        if any(failure):  # as after Ctrl-C, MicroPython may be dead or mid-answer: ask it nothing
            self.machine.close()
        self.close()

    @property
    def shell(self) -> Any:
        return Remote(self.machine, ["shell"]) if self.machine.has_shell else None

    def targets(self) -> list[Target]:
        return self.machine.targets()

    def look(self) -> dict[str, Any]:
        return {"app": self.shell.app_name, "targets": [target[0] for target in self.targets()]}

    def _refuse(self, *_: object) -> NoReturn:
        raise BadInput("the rig has no pixels or flash chip: shot, cut and snapshot need `run`")

    shot = cut = snapshot = _refuse  # type: ignore[assignment]

    def _assemble(self, board: str, data: Path) -> None:
        described = describe(board)
        self._pen = Pen(self)
        files = _always_listening(self._files) if self._count_frames else self._files
        drive = staging.stage(data, files, described.settings | (self._settings or {}))
        if self._count_frames:
            frames.instrument(drive, staging.watched(files), mpy_cross())
        self.machine = RigMachine(
            described,
            drive,
            self._heap,
            weigh_imports=self._weigh_imports,
            may_run_out=self._may_run_out,
            pixel_ns=self._pixel_ns,
        )
        self._resources.callback(self.machine.close)
        if "hardware/calibration.py" in self._files:
            self.machine.commission()

    def pass_while(self, condition: Callable[[], bool], longest_ms: int) -> None:
        if condition == self._working:  # asked from here, it would leave garbage every turn
            self.machine.settle(longest_ms)
        else:
            super().pass_while(condition, longest_ms)
