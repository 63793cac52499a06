"""The launcher: pages of icons for all that `palmtop.catalogue` finds."""

from micropython import const

from palmtop.canvas import HERE, INK
from palmtop.form import Form

TYPE_CHECKING = False
if TYPE_CHECKING:
    from palmtop.shell import Shell

_COLUMNS = const(3)
_PER_PAGE = const(9)
_TOOLS = const(50)  # the lowest rank of an app that is not a game
_UP_ARROW = const(1)  # among the symbols; then down, then both greyed


class App(Form):
    menu = "palmtop.system_menu.SystemMenu"
    remembered = ("page",)

    def __init__(self, shell: "Shell") -> None:
        super().__init__(shell)
        self._charge = shell.board.battery()
        switcher = shell.switcher
        if not switcher.cells:
            from palmtop.grid import cells

            switcher.cells = cells((2, 19, 156, 126), _COLUMNS, _PER_PAGE // _COLUMNS)
            self.page = switcher.page

    @property
    def page(self) -> int:
        return self.shell.switcher.page

    @page.setter
    def page(self, page: int) -> None:
        """Only this page is kept, so more games cost no heap, and no time on coming back."""
        from palmtop.catalogue import installed

        switcher, apps = self.shell.switcher, installed()
        switcher.pages = (len(apps) + _PER_PAGE - 1) // _PER_PAGE
        switcher.page = page = page % switcher.pages
        apps = apps[page * _PER_PAGE : (page + 1) * _PER_PAGE]
        switcher.catalogue = "\n".join(["%d/%s/%s" % app[:3] for app in apps])

    def focus(self, in_front: bool) -> None:
        # Not under a dialog, which on closing unloads all that came since it opened.
        self.shell.background(self.shell.memory.load_ahead() if in_front else None)

    def paint(self) -> None:
        screen, switcher = self.screen, self.shell.switcher
        self.title("Pocket Patience")
        for line, (x, y, w, h) in zip(switcher.catalogue.split("\n"), switcher.cells):
            rank, name, title = line.split("/", 2)
            if screen.shows((x, y, w, h)):
                self.shell.listen()
                try:
                    screen.picture(
                        f"{HERE[:-7]}apps/{name.replace('-', '_')}", "icon", x + 10, y + 3
                    )
                except OSError:
                    screen.picture(HERE, "icon", x + 10, y + 3)
                screen.text(screen.fit(title, w), x, y + 27, centre=w)
            self.control(title, (x, y, w, h - 2), (self.shell.launch, name, int(rank) < _TOOLS))
        if switcher.pages > 1:
            screen.text(f"{self.page + 1} of {switcher.pages}", 54, 147, centre=52)
            self._arrow("Scroll Up", 2, -1)
            self._arrow("Scroll Down", 106, 1)
        if self._charge is not None:
            screen.box((134, 2, 23, 9))
            screen.fill(157, 4, 2, 5, INK)
            screen.fill(136, 4, (19 * self._charge + 50) // 100, 5, INK)
            percent = f"{self._charge}%"
            screen.text(percent, 132 - screen.width(percent), 1)

    def _arrow(self, name: str, x: int, step: int) -> None:
        place, more = (x, 146, 52, 14), 0 <= self.page + step < self.shell.switcher.pages
        self.screen.stamp(self.screen.symbols, _UP_ARROW + (step > 0) + 2 * (not more), place)
        self.control(name, place, (self.turn, step * more))

    def turn(self, step: int) -> None:
        """Go on or back a page. The first follows the last."""
        if step % self.shell.switcher.pages:
            self.page += step
            self.repaint((0, 19, 160, 141))

    def stops(self) -> int:
        return self.shell.switcher.catalogue.count("\n") + 1

    def key(self, key: str) -> bool:
        """The key cursor goes from the edge of one page to that of the next."""
        if key == "key-find":
            self.shell.open("palmtop.alert.Alert", "i", "Find", "In a game, Find shows a hint.")
        elif key == "key-home" or (key == "key-right" and self.cursor == self.stops() - 1):
            self.turn(1)
            self.cursor = 0
        elif key == "key-left" and not self.cursor:
            self.turn(-1)
            self.cursor = self.stops() - 1
        elif key == "key-down" and self.cursor // _COLUMNS == (self.stops() - 1) // _COLUMNS:
            self.turn(1)
            self.cursor %= _COLUMNS
        elif key == "key-up" and self.cursor < _COLUMNS:
            self.turn(-1)
            self.cursor += (self.stops() - 1) // _COLUMNS * _COLUMNS
        else:
            return False
        self.cursor = min(self.cursor, self.stops() - 1)
        return True
