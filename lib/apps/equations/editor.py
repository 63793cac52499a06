"""Where an equation's name and lines are written."""

from micropython import const

from apps.equations.app import LIST, OPENING, PAGE
from apps.equations.writing import Writing
from engine.equations.book import Equation
from engine.equations.tokens import MOST_CHARACTERS, Mistake
from palmtop.form import BEEP
from palmtop.text_field import Field

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.equations.book import Entry
    from palmtop.shell import Shell

_LONGEST_NAME = const(24)


class Editor(Writing):
    """`original` is the entry that Cancel puts back, when coming back from the labels."""

    remembered = Writing.remembered + ("_original", "_new")

    def __init__(self, shell: "Shell", original: str = "") -> None:
        self._app = app = shell.app
        self.equation = equation = app.equation()
        self._original = original or app.book.packed(app.chosen)
        self._new = self._original == app.book.BLANK
        self._lines = Field(
            shell.screen, "Lines", (1, 28, 158, 55), equation.lines, MOST_CHARACTERS
        )
        name = Field(shell.screen, "Name", (34, 16, 125, 11), equation.name, _LONGEST_NAME)
        super().__init__(shell, [name, self._lines])
        if equation.name or equation.lines:
            self.choose(1)

    def write(self, field: Field, text: str) -> None:
        if field is self._lines:
            self.equation.lines = text
        else:
            self.equation.name = text

    def more(self) -> tuple[bool, bool]:
        return self._lines.more()

    def paint(self) -> None:
        self.title("New Equation" if self._new else "Edit Equation")
        self.screen.text("Name:", 3, 16, True)
        self.button("Done", 2, 147, 36, self._done)
        self.button("Cancel", 44, 147, 36, self._cancel)
        self.button("Labels", 86, 147, 36, self._label)
        self.footing("For example: area = pi * r^2" if self._new else "", self._scroll)

    def _scroll(self, step: int) -> None:
        self.choose(1)
        self._lines.climb(step * self._lines.rows)
        self.update()

    def _names(self) -> list[str]:
        """The equation's names; or none, and its first mistake is pointed at."""
        self.message = self.overfull
        try:
            if not self.overfull:
                inputs, outputs, _ = self._app.program(self.equation.lines)
                return list(inputs + outputs)
        except Mistake as mistake:
            self.message, start, end = mistake.args
            self.choose(1)
            self._lines.move(end, end - start)
        self.shell.sound(BEEP)
        self.update()
        return []

    def _label(self) -> None:
        names = self._names()
        if names:
            self.shell.close(self._app.go, "apps.equations.labels.Labels", names, self._original)

    def _done(self) -> None:
        if self._new and not (self.equation.name + self.equation.lines).strip():
            self.discard()
            return
        names = self._names()
        if names:
            self.equation.unfinished = False
            self._leave(self.equation.fields(names), PAGE)

    def _cancel(self) -> None:
        entry = self._app.book.entries[self._app.chosen]
        if entry in (self._original, self._original.split("\t")) and not self.overfull:
            self.discard()
        else:
            question = "Discard what you have typed?"
            buttons = (("Yes", self._app.discard), ("No",))
            self.shell.open("palmtop.dialog.Alert", "?", "Cancel", question, *buttons)

    def discard(self) -> None:
        if self._new:
            self.shell.close(self._app.delete)
        else:
            self._leave(self._original, LIST if Equation(self._original).unfinished else OPENING)

    def _leave(self, entry: "Entry", form: str) -> None:
        self._app.book.entries[self._app.chosen] = entry
        self.shell.saver.changed()
        self.shell.close(self._app.go, form)

    def key(self, key: str) -> bool:
        if key == "key-b":
            self._done()
        return key == "key-b" or super().key(key)
