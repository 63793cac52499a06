"""The modal dialog, which opens in front of an app."""

from palmtop.canvas import ACCENT, PAPER, Box, contains
from palmtop.form import BEEP, DOWN, Form

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Unpack

    from palmtop.protocols import Arguments
    from palmtop.shell import Shell

_BUTTONS_Y = 141
_TIPS_SIGN = 7


class Dialog(Form):
    """A framed form at the foot of the screen, with a title and buttons.

    `top` is where its contents begin. `tips` is a help file and one of its headings.
    """

    solid = True
    BUTTON_WIDTH = 36  # at the least
    tips: "tuple[str, str] | None" = None

    def __init__(self, shell: "Shell", title: str, height: int) -> None:
        super().__init__(shell)
        self._title = title
        # An even edge keeps the frame's colour off the cards behind it.
        y = (156 - height) & ~1
        y = y if y > 15 else 0  # it covers the title whole, or not at all
        self.box = Box(0, y, 160, 160 - y)
        self.top = y + 17

    def paint(self) -> None:
        screen, y = self.screen, self.box.y
        self.shell.listen()
        screen.fill(*self.box)
        self.shell.listen()
        screen.box(self.box, 3, ACCENT, PAPER, 2, True)
        screen.fill(2, y + 2, 156, 12, ACCENT)
        screen.text(self._title, 2, y + 1, True, PAPER, 156)
        self._button_x = 7
        self.shell.listen()
        self.contents()
        if self.tips:
            place = (145, y + 2, 12, 11)
            screen.stamp(screen.symbols, _TIPS_SIGN, place, PAPER)
            self.control("Tips", place, (self.shell.open, "palmtop.help.Help", "Tips") + self.tips)

    def contents(self) -> None:
        """Draw what is inside. The key cursor starts on the first control added."""

    def next_button(
        self, name: str, action: "Callable[[Unpack[Arguments]], object]", *args: "Unpack[Arguments]"
    ) -> None:
        width = max(self.screen.width(name) + 10, self.BUTTON_WIDTH)
        self.button(name, self._button_x, _BUTTONS_Y, width, action, *args)
        self._button_x += width + 6

    def pen(self, event: int, x: int, y: int) -> None:
        if event == DOWN and not contains(self.box, x, y):
            self.shell.sound(BEEP)

    def key(self, key: str) -> bool:
        if key == "key-b":
            self.shell.close()
        return key == "key-b"
