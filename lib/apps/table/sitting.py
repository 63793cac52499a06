"""A table's game: opening it, saving it, dealing the next, and its clock."""

from micropython import const

from engine.game import Game
from engine.marks import BEGUN
from engine.saving import VERSION, pieces
from hardware.clock import now, since

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.protocols import Rules
    from palmtop.shell import Shell

_SLEPT_MS = const(1500)  # turns are this far apart only across a sleep


def duration(seconds: int) -> str:
    """As a clock shows it: "4:05", or "1:04:05"."""
    hours, minutes = divmod(seconds // 60, 60)
    return (f"{hours}:{minutes:02}" if hours else str(minutes)) + f":{seconds % 60:02}"


class Sitting:
    lost: "bool | None" = None  # whether it is proved lost, once that has been asked
    played_ms = 0  # not yet added to the game's seconds

    def __init__(self, shell: "Shell", rules: "Rules") -> None:
        self.game = game = Game(rules, shell.listen)
        self._seen = bytearray()  # the position that `_moves` and `lost` are about
        self._ticked_at = now()
        record = shell.saver.load_pieces(shell.switcher.record_name, VERSION)
        if record:
            from engine.loading import load

            if not load(game, record):
                shell.saver.trouble = "damaged"
        if not game.deal:
            self.deal(0, b"")
            if shell.saver.trouble != "damaged":  # which the alert saves, once it has been shown
                shell.saver.changed()

    def record(self) -> list[bytes]:
        self.count_time()
        return pieces(self.game, not self.moves())

    def deal(self, number: int, options: bytes) -> None:
        """Begin that deal, or with 0 the next that the settings offer."""
        from engine.deals import new_deal

        self.count_time()
        self.game.start(number or new_deal(self.game), None, options)

    def moves(self) -> list[int]:
        if self._seen != self.game.position:
            self._moves, self.lost = self.game.moves(), None
            self._seen[:] = self.game.position
        return self._moves

    def tick(self, counted: bool = True) -> None:
        gap, self._ticked_at = since(self._ticked_at), now()
        if counted and gap < _SLEPT_MS:
            self.played_ms += gap

    def count_time(self) -> None:
        """Call it before the position changes: only a game under way takes time."""
        game = self.game
        seconds, self.played_ms = divmod(self.played_ms, 1000)
        if not (game.marks & BEGUN or game.made()):
            game.seconds = self.played_ms = 0  # after a Reset, a Restart or Undo may lead back here
        elif self.moves():
            game.seconds += seconds
        else:
            self.played_ms = 0
