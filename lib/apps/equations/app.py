"""The list of equations. It holds the book; the page and the editor open in front of it."""

from micropython import const

from engine.equations.book import MOST_EQUATIONS, TEXT_BYTES, VERSION, Book, Equation
from palmtop.canvas import ACCENT
from palmtop.form import Form

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.equations.parser import Program
    from palmtop.form import Action, Record
    from palmtop.protocols import Rect
    from palmtop.shell import Shell

MENU = "apps.equations.menu.EquationsMenu"
ARROWS = (140, 144, 20, 16)  # where each of its screens has its scroll arrows
PAGE, EDITOR = "apps.equations.page.Page", "apps.equations.editor.Editor"
LIST = ""  # where `App.go` leads when no screen is in front
OPENING = "apps.equations.opening.Opening"
_ALERT = "palmtop.dialog.Alert"
_ROWS = const(10)


def add_named(form: Form, rows: "list[tuple[str, Rect, Action]]") -> None:
    """Put first some controls that the user named. If a name is taken, it is "NAME (2)"."""
    taken = [target.name for target in form.controls + list(form.shell.inputs.silkscreen())]
    others, form.controls = form.controls, []
    for wanted, box, action in rows:
        name, count = wanted, 1
        while name in taken:
            count += 1
            name = f"{wanted} ({count})"
        taken.append(name)
        form.control(name, box, action)
    form.controls += others


def title_of(equation: Equation) -> str:
    return equation.name.strip() or "Untitled"


class App(Form):
    """`chosen` is the index of the equation that is open, or was last."""

    menu = MENU
    remembered = ("chosen", "_first", "_asking", "_covered")

    def __init__(self, shell: "Shell") -> None:
        super().__init__(shell)
        pieces = shell.saver.load_pieces(shell.app_name, VERSION)
        self.book = Book(not pieces)
        sound = not pieces or self.book.read(pieces)
        stored = sound and shell.app_name not in shell.saver.refused
        self._as_read = (self.book.degrees, self.book.entries[:]) if stored else None
        if not sound:
            self.book = self.book if self.book.entries else Book()
            shell.saver.trouble = "damaged"
        self.chosen = self._first = 0
        self._parsed: dict[str, Program] = {}
        self._asking = ""  # "Edit" or "Delete", until an equation is tapped
        self._covered = False  # so that the list does not flash up between a page and its editor

    def record(self) -> "Record | None":
        """None until the book first changes, so that passing through the list writes nothing."""
        if self._as_read != (self.book.degrees, self.book.entries):
            self._as_read = None
        return None if self._as_read else self.book.snapshot()

    def equation(self) -> Equation:
        if self.chosen == len(self.book.entries):  # a new one
            self.book.entries.append(Book.BLANK)
        return Equation(self.book.entries[self.chosen])

    def program(self, lines: str) -> "Program":
        """Raises Mistake. The last one is kept, since the editor and then the page ask for it."""
        if lines not in self._parsed:
            from engine.equations.parser import parse

            self._parsed.clear()
            self._parsed[lines] = parse(lines, self.shell.listen)
        return self._parsed[lines]

    def paint(self) -> None:
        if self._covered:
            return
        screen, entries, first = self.screen, self.book.entries, self._first
        self.title(self._asking + " which one?" if self._asking else "Equations")
        rows: list[tuple[str, Rect, Action]] = []
        if self._asking:
            self.button("Cancel", 2, 147, 36, self._ask, "")
        else:
            screen.text("Calculator", 4, 17, True)
            screen.fill(0, 30, 160, 1, ACCENT)
            rows.append(("Calculator", (1, 16, 158, 13), (self.shell.launch, "calculator")))
            self.button("Done", 2, 147, 28, self.shell.back)
            self.button("New", 35, 147, 28, self.new)
            if entries:
                self.button("Edit", 68, 147, 28, self._ask, "Edit")
                self.button("Delete", 101, 147, 34, self._ask, "Delete")
        more = (first > 0, first + _ROWS < len(entries))
        self.scroll_arrows(144, more, self._scroll)
        if not entries:
            screen.text("Tap New to write an equation.", 0, 70, centre=160)
        for row in range(min(_ROWS, len(entries) - first)):
            equation, y = self.book.heading(first + row), 33 + 11 * row
            name = title_of(equation)
            screen.listen()
            screen.text(screen.fit(name, 104 if equation.unfinished else 152), 4, y)
            if equation.unfinished:
                screen.text("unfinished", 157 - screen.width("unfinished"), y)
            rows.append((name, (1, y, 158, 11), (self._pick, first + row)))
        add_named(self, rows)

    def _scroll(self, step: int) -> None:
        if 0 <= self._first + step * _ROWS < len(self.book.entries):
            self._first += step * _ROWS
            self.repaint(self.box)
            self.cursor = len(self.controls) - (2 if step < 0 else 1)  # the same arrow

    def _ask(self, question: str) -> None:
        self._asking = question
        self.go(LIST)

    def _pick(self, index: int) -> None:
        self.chosen, asked = index, self._asking
        if asked == "Delete":
            self._ask("")
            self.confirm(self.delete)
        else:
            self.go(EDITOR if asked or self.equation().unfinished else OPENING)

    def go(self, form: str, *args: object) -> None:
        """Open one of this app's screens, or show the LIST. Close any other first."""
        self._covered = form != LIST
        if self.chosen < len(self.book.entries):
            self.book.packed(self.chosen)
        if self._covered:
            self._asking, self.controls = "", []
            self.shell.open(form, *args)
        else:
            self._parsed.clear()
            self._first = self.chosen // _ROWS * _ROWS
            self.cursor = self.chosen - self._first + (not self._asking)  # past Calculator
            self.repaint(self.box)

    def new(self) -> None:
        book = self.book
        if len(book.entries) >= MOST_EQUATIONS:
            self.refuse(f"The limit is {MOST_EQUATIONS} equations.")
        elif book.size() + 20 > TEXT_BYTES:
            self.refuse()
        else:
            self.chosen = len(book.entries)
            self.go(EDITOR)

    def restock(self) -> None:
        from apps.equations.restock import restock

        sign, message = restock(self)
        self.shell.saver.changed()
        self._ask("")
        self.shell.open(_ALERT, sign, "Stock Equations", message)

    def use(self, degrees: bool) -> None:
        self.book.degrees = degrees
        self.shell.saver.changed()

    def refuse(self, why: str = "The space for equations is full.") -> None:
        self.shell.open(_ALERT, "!", "No Room", why + " Delete one to make room.")

    def confirm(self, *action: object) -> None:
        question = f'Delete "{title_of(self.equation())}"?'
        self.shell.open(_ALERT, "?", "Delete Equation", question, ("Yes",) + action, ("No",))

    def discard(self) -> None:
        """The editor's, for its alert: a restart cannot name a method of a form that has closed."""
        self.shell.forms[-1].discard()  # type: ignore[attr-defined]

    def delete(self) -> None:
        del self.book.entries[self.chosen]
        self.chosen = max(0, self.chosen - 1)
        self.shell.saver.changed()
        self.go(LIST)

    def key(self, key: str) -> bool:
        if key == "key-calc":
            self.shell.launch("calculator")
        elif key == "key-b" and self._asking:
            self._ask("")
        elif key == "key-b":
            self.shell.back()
        return key in ("key-calc", "key-b")
