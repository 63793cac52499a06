"""The rows of an equation's page: inputs above, outputs below, and a line for a note."""

from micropython import const

from palmtop.canvas import ACCENT, INK, PAPER, SHADE, Box
from palmtop.key_pad import tail

TYPE_CHECKING = False
if TYPE_CHECKING:
    from palmtop.screen import Screen

INPUTS, OUTPUTS = 0, 1  # the panes

# The first key's box, the keys in a row, and the keys: below many rows, and below few.
_PADS = (
    ((1, 116, 13, 14), 12, "12345.,+-()\b67890EE*/^\t\t"),
    ((3, 101, 19, 14), 8, "12345+-\b67890*/^.,()EE\t\t"),
)
_ROWS = const(8)
_WIDEST = const(130)  # of a value, which takes what it needs from its label
_VALUES = const(82)  # where values begin otherwise


class Panes:
    """Inputs and outputs scroll apart, so that some of each are always in view.

    `texts` has the value on show for each name, and `lit` whether the `active` input is selected.
    While no input takes the keys, `active` is "".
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
        self._note_y = 90 if roomy else 105
        self.texts: dict[str, str] = {}
        self.notes: dict[str, str] = {}  # how an input was read, or what is wrong with it
        self.active, self.lit, self._note = "", False, ""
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
        self._screen.text(self._note, 0, self._note_y, centre=160)

    def show(self, name: str, text: str) -> None:
        """Give a name its text, and paint only the part of its row that this can alter."""
        self.texts[name] = text
        for pane in (INPUTS, OUTPUTS):
            names = self.in_view(pane)
            if name in names and name in self._lefts:
                self._paint_row(pane, name, self.box(pane, names.index(name)), True)
                self._screen.clip()

    def tell(self, note: str = "") -> None:
        """Show this note; or else the active input's, or any other's."""
        note = note or self.notes.get(self.active, "")
        for name in self._names[INPUTS]:
            if not note and self.notes.get(name):
                note = f"{name}: {self.notes[name]}"
        note = self._screen.fit(note, 158)
        if note != self._note:
            width = max(self._screen.width(note), self._screen.width(self._note)) // 2 + 1
            self._note = note
            self._screen.fill(80 - width, self._note_y, 2 * width, 11)
            self._screen.text(note, 0, self._note_y, centre=160)

    def _paint_row(self, pane: int, name: str, box: Box, alone: bool) -> None:
        screen, text, y = self._screen, self.texts.get(name, ""), box.y
        bold = pane == OUTPUTS and not text[:1].isalpha() and text != "…"  # a number, not a reason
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
            label = self._labels.get(name, "").strip() or name
            room, width = min(x, _VALUES) - 5, screen.width(label)
            if width > room:  # cut it roughly first, as `fit` measures at every letter
                label = screen.fit(label[: len(label) * room // width + 1] + "…", room)
            screen.text(label, 3, y)
        if pane == INPUTS:
            left = min(x, _VALUES) - 1
            screen.rule(left, y + box.h - 1, 159 - left, 1, SHADE)
        lit = name == self.active and self.lit and bool(text)
        if lit:
            screen.fill(x - 2, y, 160 - x, 11, ACCENT)
        elif name == self.active:
            screen.fill(157, y, 1, 11, INK)
        screen.text(text, x, y, bold, PAPER if lit else INK)
