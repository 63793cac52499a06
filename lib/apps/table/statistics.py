"""A game's statistics, and the way to reset them."""

from micropython import const

from apps.table.faces import ART
from apps.table.sitting import duration
from engine import statistics
from palmtop.dialog import Dialog

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.game import Game
    from palmtop.form import Form
    from palmtop.shell import Shell

_NONE = "–"  # noqa: RUF001
_HANDS_ROW = const(8)


def rows(game: "Game") -> list[tuple[str, str]]:
    """Names and figures, the three that matter most first."""
    totals = statistics.counted(game)
    played, won = totals[statistics.PLAYED], totals[statistics.WON]
    moves, seconds = statistics.records(game)
    percentage = average = _NONE
    if played:
        tenths = (1000 * won + played // 2) // played
        percentage = f"{tenths // 10}.{tenths % 10}%".replace(".0", "")
        average = f"{(totals[statistics.SCORE_SUM] + played // 2) // played:,}"
    return [
        ("Games played", f"{played:,}"),
        ("Games won", f"{won:,}"),
        ("Percentage won", percentage),
        ("Won with hints", f"{totals[statistics.WON_WITH_HINTS]:,}"),
        ("Winning streak", f"{totals[statistics.STREAK]:,}"),
        ("Best streak", f"{totals[statistics.BEST_STREAK]:,}"),
        ("Best score", f"{totals[statistics.BEST_SCORE]:,}"),
        ("Average score", average),
        ("Hands completed", f"{totals[statistics.HANDS]:,}"),
        ("Fewest moves, unaided", f"{moves:,}" if moves else _NONE),
        ("Best time, unaided", duration(seconds) if moves else _NONE),
    ]


def paint_rows(form: "Form", shown: list[tuple[str, str]], y: int) -> None:
    for name, figure in shown:
        form.screen.text(name, 8, y)
        form.screen.text(figure, 152 - form.screen.width(figure, True), y, True)
        y += 11


class Statistics(Dialog):
    tips = (ART + "/tips.txt", "Statistics")

    def __init__(self, shell: "Shell") -> None:
        self._game = shell.app.game
        super().__init__(shell, "Statistics", 156 if shell.app.MANY_HANDS else 148)

    def contents(self) -> None:
        shown = rows(self._game)
        if not self.shell.app.MANY_HANDS:
            shown.pop(_HANDS_ROW)
        paint_rows(self, shown, self.top - 1)
        self.next_button("OK", self.shell.close)
        self.next_button("Last Games", self.shell.open, "apps.table.recent.Recent")
        question = "Set all of this game's statistics back to zero?"
        self.next_button("Reset", self.shell.app.ask, "Reset Statistics", question, self._reset)

    def _reset(self) -> None:
        statistics.reset(self._game)
        self.shell.saver.changed()
        self.repaint(self.box)
