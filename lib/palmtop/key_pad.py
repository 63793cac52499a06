"""A pad of keys, which type as a real keyboard does: through their form's `key` method."""

from micropython import const

from palmtop.canvas import ACCENT, INK, PAPER

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from palmtop.font import Font
    from palmtop.form import Box, Form, Target
    from palmtop.screen import Screen

SHIFT, LEFT, RIGHT = "\x0e", "\x11", "\x12"
_SIGNS = "\b\x0e\n\x11\x12"  # in the order of their symbols
_FIRST_SIGN = const(8)
_NAMES = ("Backspace", "Shift", "Enter", "Left", "Right")


def tail(screen: "Screen", text: str, width: int, bold: "bool | Font" = False) -> str:
    """As much of the end of what has been typed as fits a width."""
    text = "…" + text[-28:] if len(text) > 28 else text
    while screen.width(text, bold) > width:
        text = "…" + text[2:]
    return text


class KeyPad:
    """`cell` is the first key's box, of an even height so that the lines meet at 1.5x.

    `cells` are every key's box, from `palmtop.grid`. Without them keys are placed by arithmetic,
    for a form that lacks GridLayout's 8 to 16 KB of heap, or its 55 to 115 ms.
    """

    font: "Font | None" = None  # for the keys whose name is one sign, in place of the standard font

    def __init__(
        self, form: "Form", cell: "Box", columns: int, cells: "Sequence[Box]" = ()
    ) -> None:
        self._form, self._cell, self._columns, self._cells = form, cell, columns, cells
        self.symbols = form.screen.symbols

    def show(self, keys: str, names: "dict[str, str]", lit: str = "") -> None:
        """Keys row by row; one written twice is twice as wide. `names` are for keys with words."""
        x, y, w, h = self._cell
        self._lit, press = lit, self._form.key
        self.box = (x, y, self._columns * w + 1, -(-len(keys) // self._columns) * h + 1)
        self.controls: list[Target] = []
        # No tuple is made but those that are kept: garbage between them would leave useless gaps.
        for at in range(len(keys)):
            key = keys[at]
            if keys.find(key) == at:
                name = _NAMES[_SIGNS.find(key)] if key in _SIGNS else key
                left = self._cells[at][0] if self._cells else x + at % self._columns * w
                top = self._cells[at][1] if self._cells else y + at // self._columns * h
                wide = keys.count(key) * w
                self.controls.append(
                    (names.get(key, name), left + 1, top + 1, wide - 1, h - 1, press, key)
                )

    def paint(self, clip: "Box | None" = None) -> None:
        """Add the keys to the form's controls, and draw those that the screen's clip reaches."""
        screen = self._form.screen
        self._form.controls += self.controls
        if not screen.shows(self.box):
            return
        x, y, w, h = self.box
        screen.fill(x, y, w, h)
        screen.rule(x + w - 1, y, 1, h)
        for top in range(y, y + h, self._cell[3]):
            screen.rule(x, top, w - 1, 1)
        for name, x, y, w, h, _, key in self.controls:
            screen.listen()
            screen.rule(x - 1, y - 1, 1, h + 1)
            lit = key == self._lit
            if lit:
                screen.fill(x, y, w, h, ACCENT)
            if name in _NAMES:
                sign = _FIRST_SIGN + _SIGNS.find(key)
                screen.stamp(self.symbols, sign, (x, y, w + 1, h), PAPER if lit else INK)
            elif self.font and len(name) == 1:
                screen.text(
                    name, x, y + (h - screen.units(self.font.height)) // 2, self.font, INK, w
                )
            elif key != " ":
                screen.text(name, x, y + (h - 11) // 2, bool(self.font), INK, w)
