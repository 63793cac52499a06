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
        mistake = self._mistake
        if not self._title:  # the launcher has listed an app.txt, and found nothing to run
            self._say(self.shell.app_name, "This app has no code.", "Its folder needs an app.py.")
        elif mistake:
            where = f"Line {mistake.line}" if mistake.line else "This file"
            self._say(self._title, where + " has a mistake.", mistake.text)

    def _say(self, title: str, heading: str, text: str) -> None:
        screen = self.screen
        self.title(screen.fit(title, 154, True))
        screen.text(heading, 3, 20, True)
        paragraph(screen, text, 3, 35, 154)
        self.button("Done", 2, 147, 36, self.shell.launch, LAUNCHER)
