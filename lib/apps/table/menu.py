"""A game's menus, and the commands that only they offer."""

from apps.table.faces import ART
from apps.table.piles import Piles
from engine.cards import LAST_DEAL
from palmtop.menu import Menu

TYPE_CHECKING = False
if TYPE_CHECKING:
    from palmtop.shell import Shell


def _restart(table: Piles) -> None:
    if table.moves() and table.RULES.wins(table.game.position):
        table.ask("Restart", "Go back to the first hand and lose the score?", table.restart)
    else:
        table.restart()


def _redo(table: Piles) -> None:
    move = table.game.next_redo()
    if move is None:
        table.refuse("Nothing to redo")
    else:
        table.mover.play(move, redo=True)


class GameMenu(Menu):
    def __init__(self, shell: "Shell") -> None:
        table = shell.app
        asking = ("Deal Number", table.game.deal, LAST_DEAL, table.new, (ART + "/tips.txt", "Deal"))
        # The shell repaints no table between a menu and a dialog that the item itself opens.
        helping = shell.open, table.HELP, table.TITLE + " Help", table.folder + "/help.txt"
        game = (
            ("New", table.new),
            ("Restart", _restart, table),
            ("Deal Number", shell.open, "palmtop.number_pad.NumberPad") + asking,
            (),
            ("Undo", table.undo),
            ("Redo", _redo, table),
            (),
            ("Hint", table.advise),
            ("Show Me", table.advise, True),
        )
        options = (
            ("Settings", shell.open, table.SETTINGS),
            ("Statistics", shell.open, "apps.table.statistics.Statistics"),
            ("Game Info", shell.open, "apps.table.alerts.Info"),
            (),
            ("Help", table.help) if type(table).help is not Piles.help else ("Help",) + helping,
        )
        super().__init__(shell, (("Game", game), ("Options", options)))
