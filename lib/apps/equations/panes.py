"""The rows of an equation's page: inputs above, outputs below, and a line for a note."""

from micropython import const

from engine.equations.digits import MOST_DIGITS, read, show
from engine.equations.tokens import SOLVED, is_number
from palmtop.canvas import ACCENT, INK, PAPER, SHADE, Box
from palmtop.key_pad import tail

TYPE_CHECKING = False
if TYPE_CHECKING:
    from palmtop.screen import Screen

INPUTS, OUTPUTS = 0, 1  # the panes

# The first key's box, the keys in a row, and the keys: below many rows, and below few.
_PADS = (
    ((1, 116, 12, 14), 13, "12345.,+-()%\b67890EE*/^\t\t\t"),
    ((7, 101, 18, 14), 8, "12345+-\b67890*/^.,()%E\t\t"),
)
_ROWS = const(8)
_WIDEST = const(130)  # of a value, which takes what it needs from its label
_VALUES = const(82)  # where values begin otherwise


class Panes:
    """Inputs and outputs scroll apart, so that some of each are always in view.

    `texts` has the value on show for each name, and `lit` whether the `active` one is selected.
    While no name takes the keys, `active` is "". An active output shows any value that is `wanted`.
    """

    def __init__(
        self, screen: "Screen", inputs: list[str], outputs: list[str], labels: dict[str, str]
    ) -> None:
        self._screen, self._names, self._labels = screen, (inputs, outputs), labels
        rows = min(len(inputs), max(_ROWS // 2, _ROWS - len(outputs)))
        self.rows, self.tops = (rows, min(len(outputs), _ROWS - rows)), [0, 0]
        roomy = sum(self.rows) <= 6
        self.pad = _PADS[roomy]
        self._pitch = 11 if sum(self.rows) == _ROWS else 12
        self.line = Box(0, 90 if roomy else 105, 160, 11)
        self.button_box = (124, self.line.y, 33, 11)
        self.texts: dict[str, str] = {}
        self.notes: dict[str, str] = {}  # how an input was read, or what is wrong with it
        self.active, self.lit, self.wanted, self._note = "", False, "", ""
        self.status = self.button = ""  # see `say`
        self.marked: list[str] = []
        self._lefts: dict[str, int] = {}  # where each value in view began when it was painted

    def more(self) -> tuple[bool, bool]:
        below = [
            self.tops[pane] + self.rows[pane] < len(self._names[pane]) for pane in (INPUTS, OUTPUTS)
        ]
        return any(self.tops), any(below)

    def scroll(self, step: int) -> None:
        for pane, rows in enumerate(self.rows):
            top = self.tops[pane] + step * rows
            self.tops[pane] = max(0, min(top, len(self._names[pane]) - rows))

    def in_view(self, pane: int) -> list[str]:
        return self._names[pane][self.tops[pane] : self.tops[pane] + self.rows[pane]]

    def all_in_view(self) -> list[str]:
        return self.in_view(INPUTS) + self.in_view(OUTPUTS)

    def box(self, pane: int, row: int) -> Box:
        y = 15 if self._pitch == 11 else 16
        if pane == OUTPUTS and self.rows[INPUTS]:
            y += self.rows[INPUTS] * self._pitch + 2
        return Box(1, y + row * self._pitch, 158, self._pitch)

    def paint(self) -> None:
        for pane in (INPUTS, OUTPUTS):
            for row, name in enumerate(self.in_view(pane)):
                self._screen.listen()
                if self._screen.shows(self.box(pane, row)):
                    self._paint_row(pane, name, self.box(pane, row), False)
        if self.rows[INPUTS]:
            self._screen.fill(0, self.box(OUTPUTS, 0).y - 1, 160, 1, ACCENT)
        self._paint_line()

    def label(self, name: str) -> str:
        return self._labels.get(name, "").strip() or name

    def mark(self, names: list[str]) -> None:
        """Light these inputs, and no others."""
        before, self.marked = self.marked, names
        for name in before + names:
            if (name in before) != (name in names):
                self._lefts[name] = min(self._lefts.get(name, 0), _VALUES + 2)
                self.show(name)

    def show(self, name: str, text: "str | None" = None) -> None:
        """Give a name any new text, and paint only the part of its row that this can alter."""
        if text is not None:
            self.texts[name] = text
        for pane in (INPUTS, OUTPUTS):
            names = self.in_view(pane)
            if name in names and name in self._lefts:
                self._paint_row(pane, name, self.box(pane, names.index(name)), True)
                self._screen.clip()

    def say(self, status: str, button: str = "") -> None:
        """Show this in place of the inputs' notes, with a button whose control the form adds."""
        if button != self.button:
            self._screen.fill(*self.line)
            self.button, self._note = button, ""
            self._paint_line()
        self.status = status
        self.tell()

    def tell(self, note: str = "") -> None:
        """Show this note; or else the status, the active name's note, or any input's."""
        screen, note = self._screen, note or self.status or self.notes.get(self.active, "")
        for name in self._names[INPUTS]:
            if not note and self.notes.get(name):
                note = f"{name}: {self.notes[name]}"
        note = screen.fit(note, 118 if self.button else 158)
        if note != self._note:
            width = max(screen.width(note), screen.width(self._note)) + 2
            self._note = note
            screen.fill(2 if self.button else 80 - width // 2, self.line.y, width, 11)
            self._paint_note()

    def _paint_note(self) -> None:
        left = 3 if self.button else 0
        self._screen.text(self._note, left, self.line.y, centre=0 if left else 160)

    def _paint_line(self) -> None:
        self._paint_note()
        if self.button:
            x, y, w, h = self.button_box
            self._screen.box((x, y, w, h), 2, ACCENT, ACCENT)
            self._screen.text(self.button, x, y, False, PAPER, w)

    def _paint_row(self, pane: int, name: str, box: Box, alone: bool) -> None:
        screen, text, y = self._screen, self.texts.get(name, ""), box.y
        bold = pane == OUTPUTS and not text[:1].isalpha() and text != "…"  # a number, not a reason
        if name == self.active and self.wanted:
            text, bold = self.wanted, False
        elif text[:1] == SOLVED and is_number(text[1:]):
            text = show(read(text[1:]), MOST_DIGITS, zeros=True)
        width = screen.width(text, bold)
        if width > _WIDEST:  # an output then fits in thinner digits. An input shows its end
            text, bold = tail(screen, text, _WIDEST), False
            width = screen.width(text)
        x = 157 - width
        left = min(x, self._lefts.get(name, x)) if alone else 0
        self._lefts[name] = x
        if alone:
            left = left - 2 if left >= _VALUES else 0
            screen.clip((left, y, 160 - left, box.h))
            screen.fill(left, y, 160 - left, box.h)
        if not left:
            label = self.label(name)
            room, width = min(x, _VALUES) - 5, screen.width(label)
            if width > room:  # cut it roughly first, as `fit` measures at every letter
                label = screen.fit(label[: len(label) * room // width + 1] + "…", room)
            screen.text(label, 3, y)
        if pane == INPUTS:
            left = min(x, _VALUES) - 1
            screen.rule(left, y + box.h - 1, 159 - left, 1, SHADE)
        lit = name in self.marked or (name == self.active and self.lit and bool(text))
        if name in self.marked:
            left = min(x - 2, _VALUES)
            screen.fill(left, y, 158 - left, box.h - 1, ACCENT)
        elif lit:
            screen.fill(x - 2, y, 160 - x, 11, ACCENT)
        elif name == self.active:
            screen.fill(157, y, 1, 11, INK)
        screen.text(text, x, y, bold, PAPER if lit else INK)
