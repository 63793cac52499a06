"""The alerts that say how a game stands."""

from micropython import const

from apps.table.sitting import duration
from engine.marks import COACHED, HINTED, OVER
from palmtop.dialog import Alert

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from apps.table.piles import Piles
    from engine.game import Game
    from palmtop.shell import Shell

_THREE_LINES = const(360)
_FANFARE = (784, 90, 1047, 90, 1319, 90, 1175, 60, 1319, 60, 1568, 260)


def _next_game(table: "Piles") -> None:
    table.game.marks |= OVER  # or Klondike's idle moves would have it listed as left, not lost
    table.begin()


class Ending(Alert):
    def __init__(self, shell: "Shell", just_won: bool) -> None:
        table = shell.app
        game = table.game
        hands, moves = game.rules.wins(game.position), game.made()
        yours = not game.marks & COACHED
        buttons: list[tuple[object, ...]] = [("OK",), ("New", _next_game, table)]
        if just_won and table.moves():
            title = "Hand Complete"
            message = f"You won hand {hands}!"
            if not yours:  # the mark is the game's, and does not say which hand it played
                message = f"Hand {hands} is won. Show Me has played in this game."
            message += "\nThe score carries on into the next hand."
            buttons.pop()
        elif just_won:
            title, message = "You Win" if yours else "Won with Show Me", table.VICTORY
            if game.chosen("scoring"):  # so a win's score varies, and this alert covers it
                message += f"\nThe score is {game.score()}."
        else:
            why = table.LOST if table.moves() else "No moves are left"
            title, message = "Game Over", f"{why}.\nThe score is {game.score()}."
            if game.done:
                buttons.insert(1, ("Undo", table.undo))  # where the table has its own
            if moves:
                buttons.append(("Restart", table.restart))
        message += f"\n{moves} move" + "s" * (moves != 1) + " in " + duration(game.seconds)
        if len(buttons) > 3:
            self.BUTTON_WIDTH = 26
        super().__init__(shell, "i" if just_won else "!", title, message, *buttons)
        if just_won:
            shell.sound(_FANFARE)


def _unusual(game: "Game") -> str:
    """This game's choices that are not the defaults. Settings has only those of the next game."""
    from apps.table.settings import label
    from engine.statistics import chosen

    usual = chosen(game, bytes(len(game.dealt_with)))
    choices = [each.split("=", 1) for each in chosen(game, game.dealt_with) if each not in usual]
    return ", ".join([label(name) + " " + label(value) for name, value in choices])


class Info(Alert):
    def __init__(self, shell: "Shell") -> None:
        game = shell.app.game
        message = f"Deal {game.deal}\nScore {game.score()}\nMoves {game.made()}"
        message += "\nTime " + duration(game.seconds)
        # The first test spares most games the loading of two modules.
        if any(game.dealt_with) and (choices := _unusual(game)):
            message += "\n" + shell.screen.fit(choices, _THREE_LINES, True)
        if game.marks & COACHED:
            message += "\nPlayed with Show Me"
        elif game.marks & HINTED:
            message += "\nPlayed with hints"
        super().__init__(shell, "i", "Game Info", message)


def _back(table: "Piles") -> "Iterator[None]":
    game = table.game
    done = game.done
    table.say("Undoing…")
    while game.done and (table.hopeless() or not table.moves()):
        game.undo(True)
        yield
    table.changed()
    done -= game.done
    if not table.hopeless():
        table.say(f"{done} move" + "s" * (done != 1) + " undone")


class WayBack(Alert):
    """Offers to undo a game that is proved lost, as far as where it was not."""

    def __init__(self, shell: "Shell") -> None:
        message = "This game cannot be won. Undo to the last position that was not proved lost?"
        undo = ("Yes", shell.animate, _back(shell.app))
        super().__init__(shell, "?", "Cannot Be Won", message, undo, ("No",))
