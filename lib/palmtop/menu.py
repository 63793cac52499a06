"""The menu bar with one of its menus pulled down, and what other lists share with it."""

from palmtop.canvas import ACCENT, INK, PAPER, SHADE, Box, overlap
from palmtop.form import DOWN, Control, Form

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from palmtop.protocols import Item, Rect
    from palmtop.shell import Shell

    # Each menu's title and items.
    Menus = Sequence[tuple[str, Sequence[Item]]]


class Floating(Form):
    """What lists and menus have in common: they close on a tap outside them."""

    sliding = True

    def panel(self, box: "Rect") -> None:
        """A frame whose shadow takes the last unit of `box`."""
        x, y, w, h = box
        self.screen.box((x + 1, y + 1, w - 1, h - 1), 1, INK, SHADE, 2, True)
        self.screen.box((x, y, w - 1, h - 1), 1)

    def pen(self, event: int, x: int, y: int) -> None:
        if event == DOWN:
            self.shell.close()

    def key(self, key: str) -> bool:
        closing = key in ("key-b", "key-menu")
        if closing:
            self.shell.close()
        return closing


def _height(items: "Sequence[Item]") -> int:
    return sum(11 if item else 4 for item in items) + 3


class Menu(Floating):
    remembered = ("_open",)

    def __init__(self, shell: "Shell", menus: "Menus") -> None:
        super().__init__(shell)
        self._menus = menus
        self._open = 0
        self.box = Box(0, 0, 160, 14 + max(_height(items) for _, items in menus))

    def paint(self) -> None:
        screen = self.screen
        for x in (0, 157):  # the bar's round corners show bare paper
            screen.fill(x, 0, 3, 15)
        self.panel((0, 0, 160, 15))
        x, titles = 4, []
        for index, (title, items) in enumerate(self._menus):
            width = screen.width(title, True) + 7
            if index == self._open:
                screen.fill(x, 1, width, 12, ACCENT)
                self._pull_down(x - 1, items)
            screen.text(title, x + 4, 1, True, PAPER if index == self._open else INK)
            titles.append(Control(title, x, 1, width, 12, (self._show, index)))
            x += width
        self.controls += titles

    def _pull_down(self, x: int, items: "Sequence[Item]") -> None:
        screen, y = self.screen, 14
        width = max(screen.width(item[0], True) for item in items if item) + 14
        self._pulled = Box(x, 13, width, _height(items))
        self.panel(self._pulled)
        for item in items:
            if item:
                screen.text(item[0], x + 5, y, True)
                self.control(item[0], (x + 1, y, width - 3, 11), (self._choose, item))
            else:
                screen.box((x + 2, y + 2, width - 5, 1), 0, SHADE, SHADE)
            y += 11 if item else 4

    def _choose(self, item: "Item") -> None:
        self.shell.close(*item[1:])

    def _show(self, index: int) -> None:
        self._open, self.cursor = index % len(self._menus), 0
        self.shell.redraw(self._pulled)
        self.repaint(self.box)

    def covers(self, box: "Rect") -> bool:
        place = Box(*box)
        return place.y < self._pulled.y or overlap(self._pulled, place)

    def stops(self) -> int:
        return len(self.controls) - len(self._menus)

    def key(self, key: str) -> bool:
        if key in ("key-left", "key-right"):
            self._show(self._open + (1 if key == "key-right" else -1))
            return True
        return super().key(key)
