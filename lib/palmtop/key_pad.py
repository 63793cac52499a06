"""A pad of keys, which type as a real keyboard does: through their form's `key` method."""

from micropython import const

from palmtop.canvas import ACCENT, INK, PAPER, Box

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from palmtop.font import Font
    from palmtop.form import Form
    from palmtop.protocols import Rect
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
    """`cell` is the first key's box, of an even size so that the lines meet at 1.5x.

    `cells` are every key's box, from `palmtop.grid`. Without them keys are placed by arithmetic,
    which spares a form GridLayout's 55 to 115 ms.
    """

    font: "Font | None" = None  # for the keys whose name is one sign, in place of the standard font

    def __init__(
        self, form: "Form", cell: "Rect", columns: int, cells: "Sequence[Box]" = ()
    ) -> None:
        self._form, self._cell, self._columns, self._cells = form, Box(*cell), columns, cells

    def show(self, keys: str, names: "dict[str, str]", lit: str = "") -> None:
        """Keys row by row; one written twice is twice as wide. `names` are for keys with words."""
        x, y, w, h = self._cell
        self._keys, self._names, self._lit = keys, names, lit
        rows = (len(keys) + self._columns - 1) // self._columns
        self.box = Box(x, y, self._columns * w + 1, rows * h + 1)

    def _name(self, key: str) -> str:
        """Of a key's target."""
        return _NAMES[_SIGNS.find(key)] if key in _SIGNS else self._names.get(key, key)

    def _box(self, at: int) -> "Rect":
        """Inside its lines."""
        x, y, w, h = self._cell
        if self._cells:
            x, y, _, _ = self._cells[at]
        else:
            x, y = x + at % self._columns * w, y + at // self._columns * h
        return x + 1, y + 1, self._keys.count(self._keys[at]) * w - 1, h - 1

    def paint(self) -> None:
        """Add the keys to the form's controls, and draw them on the paper that it has cleared."""
        form, screen, press = self._form, self._form.screen, self._form.key
        shows = screen.shows(self.box)
        if shows:
            x, y, w, h = self.box
            screen.rule(x + w - 1, y, 1, h)
            for top in range(y, y + h, self._cell.h):
                screen.rule(x, top, w - 1, 1)
        for at, key in enumerate(self._keys):
            if self._keys.find(key) == at:
                screen.listen()
                name, box = self._name(key), self._box(at)
                form.control(name, box, (press, key))
                if shows:
                    self._paint_key(key, name, box)

    def _paint_key(self, key: str, name: str, box: "Rect") -> None:
        screen, lit = self._form.screen, key == self._lit
        x, y, w, h = box
        screen.rule(x - 1, y - 1, 1, h + 1)
        if lit:
            screen.box((x - 1, y - 1, w + 2, h + 2), 0, INK, ACCENT)
        if key in _SIGNS:
            sign = _FIRST_SIGN + _SIGNS.find(key)
            screen.stamp(screen.symbols, sign, (x, y, w + 1, h), PAPER if lit else INK)
        elif self.font and len(name) == 1:
            screen.text(name, x, y + (h - screen.units(self.font.height)) // 2, self.font, INK, w)
        elif key != " ":
            screen.text(name, x, y + (h - 11) // 2, bool(self.font), INK, w)
