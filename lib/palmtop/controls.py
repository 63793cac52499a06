"""Controls beyond the button. Each draws itself on a form and adds its targets.

`choose` is called with `key` and the new value; the row is then painted again.
"""

from palmtop.canvas import ACCENT, INK, PAPER

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from typing import Any

    from palmtop.font import Font
    from palmtop.form import Action, Form

    Choose = Callable[[Any, int], None]

_TRIANGLE = 0
_EMPTY_BOX = 5
VALUE_X = 64
SOUND_CHOICES = (("Off", 1), ("Normal", 0), ("Fun", 2))


def caption(form: "Form", name: str, y: int) -> None:
    form.screen.text(name + ":", VALUE_X - 4 - form.screen.width(name + ":", True), y, True)


def change(form: "Form", choose: "Choose", y: int, key: "Any", value: int) -> None:
    choose(key, value)
    form.repaint((2, y - 1, 156, 14))


class Rows:
    """Lays out labelled controls down a form, one to a row."""

    def __init__(self, form: "Form", symbols: "Font", y: int, choose: "Choose") -> None:
        self._form, self._symbols, self.y, self._choose = form, symbols, y, choose

    def _changing(self, y: int, key: "Any") -> "Action":
        """A row's action, less the value."""
        return change, self._form, self._choose, y, key

    def caption(self, name: str) -> int:
        """Start a row with a bold name, and return its y."""
        caption(self._form, name, self.y)
        self.y += 16
        return self.y - 16

    def push_buttons(
        self, name: str, key: "Any", choices: "Sequence[tuple[str, int]]", chosen: int
    ) -> None:
        screen, x, y = self._form.screen, VALUE_X, self.caption(name)
        for label, value in choices:
            width = (screen.width(label) + 7) | 1
            on = value == chosen
            screen.box((x - 1, y - 1, width + 2, 14), 0, INK, ACCENT if on else PAPER)
            screen.text(label, x, y, False, PAPER if on else INK, width)
            self._form.control(label, (x, y, width, 12), self._changing(y, key) + (value,))
            x += width + 1

    def check_box(self, name: str, key: "Any", chosen: int, on: int = 1) -> None:
        """`chosen` is 0 or 1, and `on` is the one that shows a tick."""
        screen, y = self._form.screen, self.y
        screen.stamp(self._symbols, _EMPTY_BOX + (chosen == on), (7, y, 13, 11))
        screen.text(name, 22, y, True)
        width = 17 + screen.width(name, True)
        self._form.control(name, (7, y, width, 12), self._changing(y, key) + (1 - chosen,))
        self.y += 16

    def pop_up(
        self, name: str, key: "Any", choices: "Sequence[tuple[str, int]]", chosen: int
    ) -> None:
        """The trigger's target is named after the row, since two rows may show one value."""
        form, y = self._form, self.caption(name)
        label = {value: label for label, value in choices}.get(chosen, str(chosen))
        form.screen.stamp(self._symbols, _TRIANGLE, (VALUE_X, y, 8, 11))
        form.screen.text(label, VALUE_X + 10, y)
        place = (VALUE_X - 1, y, form.screen.width(label) + 14, 12)
        opening = (form.shell.open, "palmtop.pop_up.PopUp", VALUE_X, y, choices, chosen)
        form.control(name, place, opening + (self._changing(y, key),))
