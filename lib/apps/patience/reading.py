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
    _wrong: "tuple[str, str] | None" = None  # a heading, and what follows it

    def __init__(self, shell: "Shell", path: str) -> None:
        super().__init__(shell)
        self._title = path.rpartition("/")[2] or shell.app_name
        if not path:  # the launcher has listed an app.txt, and found nothing to run
            self._wrong = "This app has no code.", "Its folder needs an app.py."
            return
        try:
            shell.switcher.hand_over("apps.patience.app.App", digest(read(path)))
        except Mistake as mistake:
            where = f"Line {mistake.line}" if mistake.line else "This file"
            self._wrong = where + " has a mistake.", mistake.text

    def paint(self) -> None:
        if self._wrong:
            screen, (heading, text) = self.screen, self._wrong
            self.title(screen.fit(self._title, 154, True))
            screen.text(heading, 3, 20, True)
            paragraph(screen, text, 3, 35, 154)
            self.button("Done", 2, 147, 36, self.shell.launch, LAUNCHER)
