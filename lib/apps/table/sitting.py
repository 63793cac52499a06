"""A table's game: opening and saving it, dealing the next, its clock, and how it stands."""

from micropython import const

from apps.table.view import ART, View
from engine.game import Game
from engine.marks import BEGUN, COACHED
from engine.saving import VERSION, pieces
from hardware.clock import now, since

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from engine.protocols import Rules
    from palmtop.shell import Shell

_SLEPT_MS = const(1500)  # turns are this far apart only across a sleep
_IDLE_MS = const(59000)  # just under the shortest auto-off


class Sitting(View):
    RULES: "Rules" = None  # type: ignore[assignment]
    MANY_HANDS = False  # whether a game can be won more than once
    _seen: "bytearray | None" = None  # the position that `_moves` and `_lost` are about
    _lost: "bool | None" = None
    _played_ms = 0  # not yet added to the game's seconds

    if TYPE_CHECKING:

        def changed(self, lively: bool = False) -> None: ...

    def __init__(self, shell: "Shell") -> None:
        self.game = game = Game(self.RULES, shell.listen)
        self.folder = ART.rpartition("/")[0] + "/" + shell.app_name.replace("-", "_")
        self._ticked_at = self._counted_at = now()
        record = shell.saver.load_pieces(shell.app_name, VERSION)
        if record:
            from engine import loading

            whole = loading.load(game, record)
            if not whole:
                shell.saver.trouble = "damaged"
                shell.later(shell.save)  # what made sense, so that this is said only once
        if not game.deal:
            self._deal(0)
            shell.saver.changed()
        super().__init__(shell)

    def record(self) -> list[bytes]:
        # Time alone is not worth a flash write, as when an idle board switches itself off.
        if since(self._counted_at) < _IDLE_MS:
            self.count_time()
        return pieces(self.game)

    def tick(self) -> None:
        super().tick()
        gap, self._ticked_at = since(self._ticked_at), now()
        if gap < _SLEPT_MS:
            self._played_ms += gap

    def focus(self, in_front: bool) -> None:
        super().focus(in_front)
        self._ticked_at = now()
        if not in_front:
            self.count_time()

    def count_time(self) -> None:
        """Call it before the position changes: only a game under way takes time."""
        seconds, self._played_ms = divmod(self._played_ms, 1000)
        self._counted_at = now()
        if (self.game.marks & BEGUN or self.game.made()) and self.moves():
            self.game.seconds += seconds
        else:
            self._played_ms = 0

    def moves(self) -> list[int]:
        """The legal moves. They are worked out once a position, so that a tap need not wait."""
        if self._seen != self.game.position:
            self._moves, self._lost = self.game.moves(), None
            self._seen = self.game.position[:]
        return self._moves

    def hopeless(self) -> bool:
        """Whether the cards in view prove that the game cannot be won."""
        return False

    def counts(self) -> "Sequence[int]":
        return (self.game.score(),)

    def standing_notice(self) -> str:
        game = self.game
        if self.moves():
            if self._lost is None:
                self._lost = self.hopeless()
            return self.LOST if self._lost else ""
        if not game.rules.wins(game.position) or self.MANY_HANDS:
            return "Game over"
        return "The coach won!" if game.marks & COACHED else "You won!"

    def _deal(self, deal: int, options: bytes = b"") -> None:
        from engine import deals

        self.game.start(deal or deals.new_deal(self.game), None, options)

    def begin(self, deal: int = 0, options: "Sequence[int]" = ()) -> None:
        """Start a new game, of the deal given or of the next that the settings offer.

        `options` stand in for the settings, for this game only.
        """
        prefs = self.shell.prefs
        if prefs.hints and self.game.marks & BEGUN:
            prefs.hints -= 1
        self.count_time()
        self._deal(deal, bytes(options))
        self.changed(True)

    def new(self, deal: int = 0, options: "Sequence[int]" = ()) -> None:
        """As `begin`, but ask before leaving a game that is under way."""
        args = (deal, options) if options else (deal,)
        if self.game.under_way():
            self.ask("New Game", "Leave this game and start a new one?", self.begin, *args)
        else:
            self.begin(*args)

    def ask(self, title: str, question: str, *action: object) -> None:
        """Call a function with its arguments if the player says Yes."""
        self.shell.open("palmtop.alert.Alert", "?", title, question, ("Yes",) + action, ("No",))
