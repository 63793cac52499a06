"""The offer to undo a game that is proved lost, as far as where it was not."""

from palmtop.alert import Alert

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from apps.table.piles import Piles
    from palmtop.shell import Shell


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
    def __init__(self, shell: "Shell") -> None:
        message = "This game cannot be won. Undo to the last position that was not proved lost?"
        undo = ("Yes", shell.animate, _back(shell.app))
        super().__init__(shell, "?", "Cannot Be Won", message, undo, ("No",))
