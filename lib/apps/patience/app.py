"""Reads a rule file, and gives way to its table, or else says what is wrong with it.

The two steps keep the reader and the table from being loaded at once.
"""

import engine.patience.rules  # noqa: F401  # stays loaded, or the table would load a second copy
from palmtop.form import Form
from palmtop.prefs import LAUNCHER

TYPE_CHECKING = False
if TYPE_CHECKING:
    from palmtop.shell import Shell


class App(Form):
    _text = ""  # of a mistake

    def __init__(self, shell: "Shell") -> None:
        from engine.patience.reader import Mistake, read
        from palmtop.catalogue import rule_file

        super().__init__(shell)
        path = rule_file(shell.app_name)
        try:
            rules = read(path)
        except Mistake as mistake:
            self._title, self._line, self._text = (
                path.rpartition("/")[2],
                mistake.line,
                mistake.text,
            )
            return
        table = "pairs.Pairs" if rules.play == "pairs" else "table.Table"
        opening = shell.stack.push, "apps.patience." + table, (rules,)
        shell.scheduler.first((shell.stack.clear,), opening)

    def paint(self) -> None:
        if self._text:
            from palmtop.paragraphs import paragraph

            screen, where = self.screen, f"Line {self._line}" if self._line else "This file"
            self.title(screen.fit(self._title, 154, True) or "Rule File")
            screen.text(where + " has a mistake.", 3, 20, True)
            paragraph(screen, self._text, 3, 35, 154)
            self.button("Done", 2, 147, 36, self.shell.launch, LAUNCHER)
