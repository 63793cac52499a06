"""The launcher. An app is any folder of lib/apps with an app.txt: its title, then its rank."""

import os

from palmtop.canvas import HERE, INK
from palmtop.form import Form

TYPE_CHECKING = False
if TYPE_CHECKING:
    from palmtop.shell import Shell

_APPS = HERE.rpartition("/")[0] + "/apps"
_PER_PAGE = 9
_TOOLS = 50  # the lowest rank of an app that is not a game
_LAST_RANK = 99


def _installed() -> list[tuple[int, str, str]]:
    apps = []
    for folder in [name for name in os.listdir(_APPS) if "." not in name]:
        try:
            with open(f"{_APPS}/{folder}/app.txt", "rb") as file:
                text = file.read(100).decode().replace("\ufeff", "").strip()
        except (OSError, UnicodeError):
            continue
        title, _, rank = text.partition("\n")
        rank = rank.strip()
        apps.append(
            (int(rank) if rank.isdigit() else _LAST_RANK, " ".join(title.split()) or folder, folder)
        )
    return sorted(apps)


class App(Form):
    menu = "palmtop.system_menu.SystemMenu"
    remembered = ("_first",)

    def __init__(self, shell: "Shell") -> None:
        super().__init__(shell)
        switcher = shell.switcher
        if not switcher.cells:
            from palmtop.grid import cells

            switcher.catalogue = "\n".join(["%d\t%s\t%s" % app for app in _installed()])
            switcher.cells = cells((2, 19, 156, 126), 3, 3)
        self._apps = [line.split("\t") for line in switcher.catalogue.split("\n")]
        self._cells = switcher.cells
        self._first = 0
        self._charge = shell.board.battery()

    def focus(self, in_front: bool) -> None:
        # Not under a dialog, which on closing unloads all that came since it opened.
        self.shell.background(self.shell.memory.load_ahead() if in_front else None)

    def paint(self) -> None:
        screen, last = self.screen, self._first + _PER_PAGE
        self.title("Pocket Patience")
        for (rank, title, folder), (x, y, w, h) in zip(self._apps[self._first : last], self._cells):
            if screen.shows((x, y, w, h)):
                self.shell.listen()
                try:
                    screen.picture(f"{_APPS}/{folder}", "icon", x + 10, y + 3)
                except OSError:
                    screen.picture(HERE, "icon", x + 10, y + 3)
                screen.text(screen.fit(title, w), x, y + 27, centre=w)
            launch = self.shell.launch, folder.replace("_", "-"), int(rank) < _TOOLS
            self.control(title, (x, y, w, h - 2), launch)
        more = (self._first > 0, last < len(self._apps))
        if len(self._apps) > _PER_PAGE:
            from palmtop.scrolling import scroll_arrows

            scroll_arrows(self, screen.symbols, 144, more, self._scroll)
        if self._charge is not None:
            screen.box((134, 2, 23, 9))
            screen.fill(157, 4, 2, 5, INK)
            screen.fill(136, 4, (19 * self._charge + 50) // 100, 5, INK)
            percent = f"{self._charge}%"
            screen.text(percent, 132 - screen.width(percent), 1)

    def _scroll(self, step: int) -> None:
        if 0 <= self._first + step * _PER_PAGE < len(self._apps):
            self._first += step * _PER_PAGE
            self.repaint(self.box)

    def key(self, key: str) -> bool:
        if key == "key-find":
            self.shell.open("palmtop.alert.Alert", "i", "Find", "In a game, Find shows a hint.")
        return key == "key-find"
