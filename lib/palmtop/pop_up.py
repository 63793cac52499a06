"""A pop-up list: it closes on a choice, or on a tap outside it."""

from palmtop.canvas import SHADE, Box
from palmtop.menu import Floating

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from palmtop.protocols import Action
    from palmtop.shell import Shell


class PopUp(Floating):
    """Up to 14 (label, value) choices. `then` is an action and its arguments, less the value."""

    def __init__(
        self,
        shell: "Shell",
        x: int,
        y: int,
        choices: "Sequence[tuple[str, int]]",
        chosen: int,
        then: "Action",
    ) -> None:
        super().__init__(shell)
        self._choices, self._chosen, self._then = choices, chosen, then
        values = [value for _, value in choices]
        self.cursor = values.index(chosen) if chosen in values else 0
        width = max(24, max(self.screen.width(label) for label, _ in choices) + 12)
        height = 11 * len(choices) + 3
        top = max(0, min(y - 1 - 11 * self.cursor, 160 - height))
        self.box = Box(min(x, 160 - width), top, width, height)

    def paint(self) -> None:
        x, y, width, _ = self.box
        self.panel(self.box)
        for label, value in self._choices:
            row = (x + 1, y + 1, width - 3, 11)
            if value == self._chosen:
                self.screen.box(row, 0, SHADE, SHADE)
            self.screen.text(label, x + 4, y + 1)
            self.control(label, row, (self.shell.close,) + self._then + (value,))
            y += 11
