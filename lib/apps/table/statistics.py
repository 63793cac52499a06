"""A game's statistics, in all or for one choice of its options, and the way to reset them."""

from apps.table.faces import ART
from apps.table.settings import label
from apps.table.sitting import duration
from engine import statistics
from palmtop.canvas import PAPER
from palmtop.dialog import Dialog

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.game import Game
    from palmtop.form import Form
    from palmtop.shell import Shell

_NONE = "–"  # noqa: RUF001
_LISTED = 13  # choices that a pop-up list has room for, beside All Games
_TRIANGLE = 0  # among the symbols


def _played(game: "Game", choice: str) -> int:
    return statistics.figures(game, choice)[statistics.PLAYED]


def _pages(game: "Game") -> list[str]:
    """The choices. If they are too many to list, only those that have been played."""
    every = []
    for name, values in game.rules.OPTIONS:
        if name not in statistics.SAME_GAME.split():
            every += [name + "=" + value for value in (sorted(values) if "0" in values else values)]
    if len(every) > _LISTED:
        present = statistics.chosen(game, game.dealt_with)
        every = [choice for choice in every if _played(game, choice)]
        if len(every) > _LISTED:  # any of them can be seen by playing it
            every = list(present) + [choice for choice in every if choice not in present]
    return every[:_LISTED]


def _title(choice: str) -> str:
    return ": ".join(map(label, choice.split("=", 1))) if choice else "All Games"


def _scores(game: "Game", choice: str) -> list[tuple[str, str]]:
    """Points of different scorings are never mixed. In all, they are those of the present one."""
    best, average = "Best score", "Average score"
    scorings = [each for each in _pages(game) if each.startswith("scoring=")]
    if choice not in scorings and len([each for each in scorings if _played(game, each)]) > 1:
        if choice:
            said = "see Scoring" if _played(game, choice) else _NONE
            return [(best, said), (average, said)]
        choice = [each for each in statistics.chosen(game, game.dealt_with) if each in scorings][0]  # noqa: RUF015
        best, average = [name + ", " + label(choice[8:]) for name in (best, "Average")]
    figures = statistics.figures(game, choice)
    played, points = figures[statistics.PLAYED], figures[statistics.SCORE_SUM]
    return [
        (best, f"{figures[statistics.BEST_SCORE]:,}" if played else _NONE),
        (average, f"{(points + played // 2) // played:,}" if played else _NONE),
    ]


def rows(game: "Game", choice: str = "", hands: bool = False) -> list[tuple[str, str]]:
    """Names and figures, the three that matter most first."""
    figures = statistics.figures(game, choice)
    played, won = figures[statistics.PLAYED], figures[statistics.WON]
    moves, seconds = figures[-2:]
    percentage = _NONE
    if played:
        tenths = (1000 * won + played // 2) // played
        percentage = f"{tenths // 10}.{tenths % 10}%".replace(".0", "")
    shown = [
        ("Games played", f"{played:,}"),
        ("Games won", f"{won:,}"),
        ("Percentage won", percentage),
        ("Won with hints", f"{figures[statistics.WON_WITH_HINTS]:,}"),
        ("Winning streak", f"{figures[statistics.STREAK]:,}"),
        ("Best streak", f"{figures[statistics.BEST_STREAK]:,}"),
    ] + _scores(game, choice)
    if hands:
        shown.append(("Hands completed", f"{figures[statistics.HANDS]:,}"))
    return shown + [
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
    remembered = ("choice",)

    def __init__(self, shell: "Shell", choice: str = "") -> None:
        self._game, self.choice = shell.app.game, choice
        self._choices = [""] + _pages(self._game)
        title = "" if self._choices[1:] else "Statistics"
        super().__init__(shell, title, 156 if shell.app.MANY_HANDS else 148)

    def contents(self) -> None:
        paint_rows(self, rows(self._game, self.choice, self.shell.app.MANY_HANDS), self.top - 1)
        self.next_button("OK", self.shell.close)
        # In its place: on a Pico, the largest games have no room for both.
        last_games = self.shell.open, "apps.table.recent.Recent", self.choice
        self.next_button("Last Games", self.shell.close, *last_games)
        question = "Set all of this game's statistics back to zero?"
        self.next_button("Reset", self.shell.app.ask, "Reset Statistics", question, self._reset)
        if self._choices[1:]:
            self._trigger(self.box.y + 1)

    def _trigger(self, y: int) -> None:
        """The list of choices opens from the title bar, as a Palm's categories do."""
        screen = self.screen
        text = screen.fit(_title(self.choice), 124)
        x = 130 - screen.width(text)
        if x > screen.width("Statistics", True) + 10:
            screen.text("Statistics", 8, y, True, PAPER)
        screen.stamp(screen.symbols, _TRIANGLE, (x, y + 1, 8, 11), PAPER)
        screen.text(text, x + 10, y, False, PAPER)
        listed = [(screen.fit(_title(each), 140), at) for at, each in enumerate(self._choices)]
        opening = self.shell.open, "palmtop.pop_up.PopUp", x, y, listed
        chosen = self._choices.index(self.choice)
        self.control("Choice", (x - 1, y + 1, 143 - x, 11), opening + (chosen, (self._show,)))

    def _show(self, index: int) -> None:
        self.choice = self._choices[index]
        self.repaint(self.box)

    def _reset(self) -> None:
        statistics.reset(self._game)
        self.shell.saver.changed()
        self._show(0)
