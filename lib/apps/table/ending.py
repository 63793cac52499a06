"""The dialog for a win, a completed hand or a loss."""

from apps.table.sitting import duration
from engine.marks import COACHED
from palmtop.alert import Alert

TYPE_CHECKING = False
if TYPE_CHECKING:
    from palmtop.shell import Shell

_FANFARE = (784, 90, 1047, 90, 1319, 90, 1175, 60, 1319, 60, 1568, 260)


class Ending(Alert):
    def __init__(self, shell: "Shell", just_won: bool) -> None:
        table = shell.app
        game = table.game
        hands, moves = game.rules.wins(game.position), game.made()
        yours = not game.marks & COACHED
        buttons: list[tuple[object, ...]] = [("OK",), ("New", table.begin)]
        if table.moves():
            title = "Hand Complete"
            message = "You" if yours else "The coach"
            message += f" won hand {hands}!\nThe score carries on into the next hand."
            buttons.pop()
        elif just_won:
            title, message = "You Win" if yours else "The Coach Won", table.VICTORY
        else:
            title, message = "Game Over", f"No moves are left.\nThe score is {game.score()}."
            if game.done:
                buttons.append(("Undo", table.undo))
        message += f"\n{moves} move" + "s" * (moves != 1) + " in " + duration(game.seconds)
        super().__init__(shell, "i" if just_won else "!", title, message, *buttons)
        if just_won:
            shell.sound(_FANFARE)
