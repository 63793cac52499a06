"""Where an equation's outputs are given significant digits or fixed decimals."""

from engine.equations.digits import MOST_DIGITS
from palmtop.canvas import ACCENT, INK, PAPER
from palmtop.dialog import Dialog

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from palmtop.shell import Shell

_ROWS = (
    ("Significant digits:", "digit", range(1, MOST_DIGITS + 1)),
    ("Or fixed decimals:", "decimal", range(10)),
)


class Format(Dialog):
    """One tap chooses, and closes it. Targets are named "12 digits", "1 decimal" and so on."""

    def __init__(
        self, shell: "Shell", digits: int, fixed: bool, choose: "Callable[[int, bool], None]"
    ) -> None:
        super().__init__(shell, "Format", 104)
        self._chosen, self._choose = (digits, fixed), choose
        self.cursor = MOST_DIGITS + digits if fixed else digits - 1

    def contents(self) -> None:
        screen, y = self.screen, self.top
        for row, (caption, unit, counts) in enumerate(_ROWS):
            screen.text(caption, 7, y, True)
            x = 9
            for count in counts:
                choice, w = (count, row == 1), 13 if row or count > 9 else 10
                on = choice == self._chosen
                screen.rule(x - 1, y + 13, 1, 17)
                screen.fill(x, y + 14, w, 15, ACCENT if on else PAPER)
                screen.text(str(count), x, y + 16, False, PAPER if on else INK, w)
                name = f"{count} {unit}" + "s" * (count != 1)
                action = (self.shell.close, self._choose) + choice
                self.controls.append((name, x, y + 14, w, 15) + action)
                x += w + 1
            screen.rule(x - 1, y + 13, 1, 17)
            screen.rule(8, y + 13, x - 9, 1)
            screen.rule(8, y + 29, x - 9, 1)
            y += 34
        self.next_button("Cancel", self.shell.close)
