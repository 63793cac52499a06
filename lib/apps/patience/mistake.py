"""Shown in the place of a game whose rule file has a mistake. The game's save is left alone."""

from palmtop.form import Form
from palmtop.paragraphs import paragraph
from palmtop.prefs import LAUNCHER

TYPE_CHECKING = False
if TYPE_CHECKING:
    from palmtop.shell import Shell


class MistakePage(Form):
    def __init__(self, shell: "Shell", file: str, line: int, text: str) -> None:
        super().__init__(shell)
        self._title, self._line, self._text = file, line, text

    def paint(self) -> None:
        screen = self.screen
        self.title(screen.fit(self._title, 154, True) or "Rule File")
        where = f"Line {self._line} has" if self._line else "This file has"
        screen.text(where + " a mistake.", 3, 20, True)
        paragraph(screen, self._text, 3, 35, 154)
        self.button("Done", 2, 147, 36, self.shell.launch, LAUNCHER)
