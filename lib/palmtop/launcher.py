"""The launcher: pages of icons for all that `palmtop.catalogue` finds."""

from micropython import const

from palmtop.canvas import HERE, INK
from palmtop.form import Form

TYPE_CHECKING = False
if TYPE_CHECKING:
    from palmtop.shell import Shell

_COLUMNS = const(3)
_PER_PAGE = const(9)
_BORROWED = const(6)
_TOOLS = const(50)  # the lowest rank of an app that is not a game


def _cell(index: int) -> tuple[int, int, int, int]:
    return 2 + 52 * (index % _COLUMNS), 19 + 42 * (index // _COLUMNS), 52, 42


class App(Form):
    menu = "palmtop.system_menu.SystemMenu"

    def __init__(self, shell: "Shell") -> None:
        super().__init__(shell)
        self._charge = shell.saver.charge
        if not shell.switcher.catalogue:
            self._list(shell.prefs.page)

    def _list(self, page: int) -> None:
        """Only this page is kept, so more games cost no heap, and no time on coming back."""
        from palmtop.catalogue import installed

        switcher = self.shell.switcher
        self.shell.prefs.page, switcher.pages, apps = installed(page, _PER_PAGE)
        switcher.catalogue = "\n".join(["%d\t%s\t%s\t%s" % app for app in apps])

    def focus(self, in_front: bool) -> None:
        # Not under a dialog, which on closing unloads all that came since it opened.
        self.shell.background(self.shell.memory.load_ahead() if in_front else None)

    def tick(self) -> None:
        if self._charge != self.shell.saver.charge:
            self._charge = self.shell.saver.charge
            self.repaint((100, 0, 60, 13))

    def paint(self) -> None:
        screen, switcher = self.screen, self.shell.switcher
        self.title("Pocket Patience")
        apps = [line.split("\t") for line in switcher.catalogue.split("\n")]
        for index, (rank, name, title, icon) in enumerate(apps):
            x, y, w, h = _cell(index)
            if screen.shows((x - 4, y, w + 8, h)):
                self.shell.listen()
                self._icon(name, icon, x + 10, y + 3)
                self._label(apps, index)
            self.control(title, (x, y, w, h - 2), (self.shell.launch, name, int(rank) < _TOOLS))
        if switcher.pages > 1:
            screen.text(f"{self.shell.prefs.page + 1} of {switcher.pages}", 54, 147, centre=52)
            for x, step in ((2, -1), (106, 1)):
                more = 0 <= self.shell.prefs.page + step < switcher.pages
                self.arrow((x, 146, 52, 14), step > 0, more, (self.turn, step * more))
        if self._charge is not None:
            screen.box((134, 2, 23, 9))
            screen.fill(157, 4, 2, 5, INK)
            screen.fill(136, 4, (19 * self._charge + 50) // 100, 5, INK)
            percent = f"{self._charge}%"
            screen.text(percent, 132 - screen.width(percent), 1)

    def _icon(self, name: str, icon: str, x: int, y: int) -> None:
        """An app's or a rule file's own, or else the plain one."""
        screen = self.screen
        try:
            if not icon:
                screen.picture(
                    f"{HERE.rpartition('/')[0]}/apps/{name.replace('-', '_')}", "icon", x, y
                )
            elif icon[-4:].lower() != ".txt":
                screen.picture("/games", icon, x, y)
            else:
                from palmtop.typed_icon import draw

                with open("/games/" + icon, "rb") as typed:
                    draw(screen, typed.read(1000), x, y)
        except Exception:  # it is missing, or whatever its maker put there is no icon
            screen.picture(HERE, "icon", x, y)

    def _label(self, apps: list[list[str]], index: int) -> None:
        """A long title may take a little of the room that its neighbours leave."""
        screen, title = self.screen, apps[index][2][:24]
        x, y, w, _ = _cell(index)
        if screen.width(title) > w:
            first = index - index % _COLUMNS
            row = range(first, min(first + _COLUMNS, len(apps)))
            beside = [screen.width(apps[at][2][:24]) for at in row if abs(at - index) == 1]
            if max(beside + [0]) <= w - 2 * _BORROWED:
                w += _BORROWED
                x = min(max(x - _BORROWED // 2, 0), 160 - w)
            title = screen.fit(title, w)
        screen.text(title, x, y + 27, centre=w)

    def turn(self, step: int) -> None:
        """Go on or back a page. The first follows the last."""
        if step % self.shell.switcher.pages:
            self._list(self.shell.prefs.page + step)
            self.shell.saver.changed()
            self.repaint(self.box)

    def stops(self) -> int:
        return self.shell.switcher.catalogue.count("\n") + 1

    def key(self, key: str) -> bool:
        """The key cursor goes from the edge of one page to that of the next."""
        if key == "key-find":
            self.shell.open("palmtop.dialog.Alert", "i", "Find", "In a game, Find shows a hint.")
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
