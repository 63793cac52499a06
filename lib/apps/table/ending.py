"""The dialog for a win, a completed hand or a loss."""

from apps.table.view import duration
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
        buttons: list[tuple[object, ...]] = [("OK",), ("New", table.begin)]
        if table.moves():
            title = "Hand Complete"
            message = f"You won hand {hands}!\nThe score carries on into the next hand."
            buttons.pop()
        elif just_won:
            title, message = "You Win", f"You won!\n{table.VICTORY}"
        else:
            title, message = "Game Over", f"No moves are left.\nYour score is {game.score()}."
            if game.done:
                buttons.append(("Undo", table.undo))
        message += f"\n{moves} move" + "s" * (moves != 1) + " in " + duration(game.seconds)
        if game.marks & COACHED:
            message = message.replace("You won", "The coach won").replace("Your", "The")
            title = title.replace("You Win", "Won")
        super().__init__(shell, "i" if just_won else "!", title, message, *buttons)
        if just_won:
            shell.sound(_FANFARE)
