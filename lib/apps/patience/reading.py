"""Reads a rule file, and gives way to its table, or else says what is wrong with it."""

from engine.patience.digest import digest
from engine.patience.reader import Mistake, read
from palmtop.dialog import paragraph
from palmtop.form import Form
from palmtop.prefs import LAUNCHER

TYPE_CHECKING = False
if TYPE_CHECKING:
    from palmtop.shell import Shell


class Reading(Form):
    _mistake: "Mistake | None" = None

    def __init__(self, shell: "Shell", path: str) -> None:
        super().__init__(shell)
        self._title = path.rpartition("/")[2]
        try:
            shell.switcher.hand_over("apps.patience.app.App", digest(read(path)))
        except Mistake as mistake:
            self._mistake = mistake

    def paint(self) -> None:
        screen, mistake = self.screen, self._mistake
        if mistake:
            where = f"Line {mistake.line}" if mistake.line else "This file"
            self.title(screen.fit(self._title, 154, True) or "Rule File")
            screen.text(where + " has a mistake.", 3, 20, True)
            paragraph(screen, mistake.text, 3, 35, 154)
            self.button("Done", 2, 147, 36, self.shell.launch, LAUNCHER)
