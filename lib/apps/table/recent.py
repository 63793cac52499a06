"""The last games, newest first. A tap on one plays its deal again."""

from micropython import const

from apps.table.faces import ART
from apps.table.sitting import duration
from engine.statistics import recent
from palmtop.canvas import SHADE
from palmtop.dialog import Dialog

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.statistics import Result
    from palmtop.shell import Shell

_PAGE = const(10)


def _time(seconds: int) -> str:
    """The column has room for four digits, and a record stops at 18 hours."""
    hours, minutes = divmod(seconds // 60, 60)
    return "10 h+" if hours > 9 else f"{hours}h{minutes:02}" if hours else duration(seconds)


class Recent(Dialog):
    tips = (ART + "/tips.txt", "Last Games")
    remembered = ("first",)
    first = 0

    def __init__(self, shell: "Shell", choice: str = "") -> None:
        """`choice` is the page of Statistics to go back to."""
        super().__init__(shell, "Last Games", 156)
        self._back = shell.open, "apps.table.statistics.Statistics", choice
        self._games = recent(shell.app.game)

    def _row(self, y: int, bold: bool, deal: str, result: str, moves: str, time: str) -> None:
        screen = self.screen
        screen.text(deal, 6, y, bold)
        screen.text(result, 55, y, bold)
        screen.text(moves, 125 - screen.width(moves, bold), y, bold)
        screen.text(time, 155 - screen.width(time, bold), y, bold)

    def contents(self) -> None:
        screen, games, y = self.screen, self._games, self.top - 2
        self._row(y, True, "Deal", "Result", "Moves", "Time")
        screen.rule(6, y + 11, 148, 1, SHADE)
        if not games:
            screen.text("No game has been finished yet.", 2, 70, centre=156)
        for index in range(self.first, min(self.first + _PAGE, len(games))):
            game = games[index]
            y += 11
            moves = str(game.moves or "-")  # a Restart may have left no history to count
            self._row(y + 2, False, str(game.deal), game.result, moves, _time(game.seconds))
            # A deal may have been played more than once, and a target's name is unique.
            again = [earlier.deal for earlier in games[:index]].count(game.deal)
            name = f"Deal {game.deal}" + (f" ({again + 1})" if again else "")
            self.control(name, (5, y + 2, 150, 11), (self._play, game))
        self.next_button("OK", self.shell.close, *self._back)
        if games:
            screen.text("Tap one to replay it.", 49, 141)
        more = (self.first > 0, self.first + _PAGE < len(games))
        self.scroll_arrows(139, more, self._scroll)

    def _play(self, game: "Result") -> None:
        self.shell.close(self.shell.app.new, game.deal, list(game.options))

    def _scroll(self, step: int) -> None:
        if 0 <= self.first + step * _PAGE < len(self._games):
            self.first += step * _PAGE
            self.cursor = 0
            self.repaint((2, 26, 156, 131))

    def key(self, key: str) -> bool:
        """Up and down walk the list, and turn its page at either end."""
        rows = min(len(self._games) - self.first, _PAGE)
        if key == "key-down" and self.cursor == _PAGE - 1 and self._games[self.first + _PAGE :]:
            self._scroll(1)
        elif key == "key-up" and self.cursor == 0 and self.first:
            self._scroll(-1)
            self.cursor = _PAGE - 1
        elif key == "key-down" and self.cursor == rows - 1:
            self.cursor = rows
        elif key == "key-b":
            self.shell.close(*self._back)
        else:
            return False
        return True
