"""The statistics of all the games on one page, read from their saves."""

from micropython import const

from engine.summary import played_and_won
from palmtop.canvas import SHADE
from palmtop.catalogue import games
from palmtop.dialog import Dialog

TYPE_CHECKING = False
if TYPE_CHECKING:
    from palmtop.shell import Shell

_PAGE = const(8)
_NONE = "–"  # noqa: RUF001
_EDGES = (99, 127, 155)  # the right one of each column of figures


def _figures(counts: "tuple[int, int] | None") -> tuple[str, str, str]:
    if not counts:  # the save is damaged, or a later version's
        return "?", "?", "?"
    played, won = counts
    return str(played), str(won), f"{(100 * won + played // 2) // played}%" if played else _NONE


class AllGames(Dialog):
    remembered = ("first",)
    first = 0

    def __init__(self, shell: "Shell") -> None:
        super().__init__(shell, "Statistics", 156)
        self._games: list[tuple[str, tuple[int, int] | None]] = []
        unplayed = []
        shell.saver.catch_up()
        for _, title, record in games():
            pieces = shell.board.store.load_pieces(record)
            counts = played_and_won(pieces) if pieces else (0, 0)
            if counts == (0, 0):
                unplayed.append((title, counts))
            else:
                self._games.append((title, counts))
        self._games += unplayed

    def _row(self, y: int, bold: bool, title: str, figures: tuple[str, str, str]) -> None:
        screen = self.screen
        self.shell.listen()
        room = _EDGES[0] - screen.width(figures[0], bold) - 9
        screen.text(screen.fit(title, room, bold), 6, y, bold)
        for figure, edge in zip(figures, _EDGES):
            screen.text(figure, edge - screen.width(figure, bold), y, bold)

    def contents(self) -> None:
        screen, y = self.screen, self.top - 2
        self._row(y, True, "Game", ("Played", "Won", "%"))
        screen.rule(6, y + 11, 149, 1, SHADE)
        for row, (title, counts) in enumerate(self._games[self.first : self.first + _PAGE]):
            self._row(y + 14 + 11 * row, False, title, _figures(counts))
        screen.rule(6, 121, 149, 1, SHADE)
        played, won = [sum([each[at] for _, each in self._games if each]) for at in (0, 1)]
        self._row(124, False, "All games", _figures((played, won)))
        self.next_button("OK", self.shell.close)
        more = (self.first > 0, self.first + _PAGE < len(self._games))
        self.scroll_arrows(140, more, self._scroll)

    def _scroll(self, step: int) -> None:
        if 0 <= self.first + step * _PAGE < len(self._games):
            self.first += step * _PAGE
            self.repaint((2, 27, 156, 130))

    def key(self, key: str) -> bool:
        if key in ("key-up", "key-down"):
            self._scroll(1 if key == "key-down" else -1)
            return True
        return super().key(key)
