"""Where an equation's outputs are given significant digits or fixed decimals."""

from engine.equations.digits import MOST_DIGITS
from palmtop.canvas import ACCENT, INK, PAPER
from palmtop.dialog import Dialog

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from palmtop.shell import Shell

_EMPTY_BOX = 5


class Format(Dialog):
    """One tap chooses, and closes it. Targets are named "12 digits", "1 decimal" and so on.

    `style` is the count of digits, whether they are decimals, and whether thousands are grouped.
    """

    def __init__(
        self,
        shell: "Shell",
        style: tuple[int, bool, bool],
        choose: "Callable[[int, bool, bool], None]",
    ) -> None:
        super().__init__(shell, "Format", 122)
        self._chosen, self._choose = style, choose
        self.cursor = MOST_DIGITS + style[0] if style[1] else style[0] - 1

    def contents(self) -> None:
        screen, y, grouped = self.screen, self.top + 71, self._chosen[2]
        self._row("Significant digits:", range(1, MOST_DIGITS + 1), False, self.top)
        self._row("Or fixed decimals:", range(10), True, self.top + 34)
        screen.stamp(screen.symbols, _EMPTY_BOX + grouped, (7, y, 13, 11))
        screen.text("Group thousands", 22, y, True)
        action = (self.shell.close, self._choose) + self._chosen[:2] + (not grouped,)
        self.control("Group thousands", (7, y, 100, 12), action)
        self.next_button("Cancel", self.shell.close)

    def _row(self, caption: str, counts: range, fixed: bool, y: int) -> None:
        screen, x = self.screen, 9
        screen.listen()
        screen.text(caption, 7, y, True)
        for count in counts:
            w, on = 13 if fixed or count > 9 else 10, (count, fixed) == self._chosen[:2]
            screen.fill(x - 1, y + 13, w + 1, 16, ACCENT if on else PAPER)  # its lines go over it
            screen.rule(x - 1, y + 13, 1, 17)
            screen.text(str(count), x, y + 16, False, PAPER if on else INK, w)
            name = str(count) + (" decimal" if fixed else " digit") + "s" * (count != 1)
            action = self.shell.close, self._choose, count, fixed, self._chosen[2]
            self.control(name, (x, y + 14, w, 15), action)
            x += w + 1
        screen.rule(x - 1, y + 13, 1, 17)
        screen.rule(8, y + 13, x - 9, 1)
        screen.rule(8, y + 29, x - 9, 1)
