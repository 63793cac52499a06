"""A dialog with a sign, a message and a choice of buttons."""

from palmtop.canvas import HERE
from palmtop.dialog import Dialog
from palmtop.form import BEEP
from palmtop.paragraphs import paint_lines, wrap

TYPE_CHECKING = False
if TYPE_CHECKING:
    from palmtop.protocols import Item
    from palmtop.shell import Shell

_SIGNS = "i?!x"
_WIDTH = 122


class Alert(Dialog):
    """`sign` is "i", "?", "!" or "x". A button is its name, then any action and its arguments."""

    def __init__(
        self, shell: "Shell", sign: str, title: str, message: str, *buttons: "Item"
    ) -> None:
        self._lines = wrap(shell.screen, message, _WIDTH, True)
        super().__init__(shell, title, 40 + 11 * max(len(self._lines), 2))
        self._sign, self._buttons = sign, buttons or (("OK",),)
        shell.sound(BEEP)

    def contents(self) -> None:
        self.screen.picture(HERE, "alerts", 7, self.top + 2, _SIGNS.index(self._sign))
        paint_lines(self.screen, self._lines, 33, self.top + 1, True)
        for button in self._buttons:
            self.next_button(button[0], self.shell.close, *button[1:])
