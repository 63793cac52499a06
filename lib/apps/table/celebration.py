"""A win's animation. It is painted over the table, and any input ends it."""

from apps.table.mover import ENDING
from palmtop.form import Form

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from palmtop.shell import Shell


class Celebration(Form):
    """Name a subclass as a table's WIN. The table is painted afresh afterwards."""

    TUNE: "tuple[int, ...]" = (523, 90, 659, 90, 784, 90, 1047, 180, 784, 90, 1047, 300)

    if TYPE_CHECKING:

        def frames(self) -> Iterator[int]:
            """Paints a frame, yields how many ms it should stay, and so on."""

    def __init__(self, shell: "Shell", just_won: bool) -> None:
        super().__init__(shell)
        self.table = shell.app
        shell.sound(self.TUNE)
        shell.animate(self._run())

    def _run(self) -> "Iterator[None]":
        shell, layout = self.shell, self.table.layout
        self.opened = ENDING, (True,)  # a restart skips the rest, as any input does
        shell.faults.request_done()  # the win is saved, and no fault may now take it back
        shell.faults.note_moment()
        shell.faults.skips_on = True
        shown = layout.snapshot()
        for ms in self.frames():
            yield
            yield from self.table.air.pause(ms - 10)
            if shell.hurry:
                shell.scene += 1  # so that touch or key does nothing else
                break
        layout.note(shown)
        self.table.let_go()
        self.screen.clip()
        shell.board.piezo.stop()
        shell.close(shell.open, ENDING, True)
