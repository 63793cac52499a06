"""Game Info: which deal this is, and how it stands."""

from apps.table.sitting import duration
from engine.marks import COACHED, HINTED
from palmtop.alert import Alert

TYPE_CHECKING = False
if TYPE_CHECKING:
    from palmtop.shell import Shell


class Info(Alert):
    def __init__(self, shell: "Shell") -> None:
        game = shell.app.game
        message = f"Deal {game.deal}\nScore {game.score()}\nMoves {game.made()}"
        message += "\nTime " + duration(game.seconds)
        if game.marks & COACHED:
            message += "\nPlayed with Show Me"
        elif game.marks & HINTED:
            message += "\nPlayed with hints"
        super().__init__(shell, "i", "Game Info", message)
