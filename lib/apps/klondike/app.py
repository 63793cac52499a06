"""Klondike on the table: the deck, the waste, four homes and seven columns."""

from micropython import const

from apps.table.mover import ENDING
from apps.table.piles import FACE_DOWN
from apps.table.runs import Runs
from engine import klondike as rules
from engine.columns import WHERE
from hardware.clock import now, since

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from apps.table.piles import Route
    from engine.dead_end import DeadEnd

_DECK = const(0)
_WASTE = const(1)
_COLUMNS = const(6)  # the first column's spot; the homes' come before it
_PROOF_MS = const(4)  # of a tick, after which no more slices begin
# By the passes that are left, this one among them.
_DECK_OUT = (
    "Tap the deck to refill it",
    "No passes left",
    "Refill: 1 pass left",
    "Refill: 2 passes left",
)
_DECK_IN = ("", "Last pass", "Pass 2 of 3", "")
_PILE_AT = (rules.STOCK, rules.WASTE, 8, 9, 10, 11, 0, 1, 2, 3, 4, 5, 6)


class App(Runs):
    TITLE = "Klondike"
    RULES = rules
    WIN = "apps.klondike.cascade.Cascade"
    VICTORY = "Every card is home."
    LOST = "Nothing useful is left"
    NO_HINT = "No useful move in sight"
    CARD = (21, 30)
    STEP = 11
    PILES = (
        ("deck", 0, 17, 1),
        ("waste", 23, 17, -3),
        ("home1", 69, 17, 1),
        ("home2", 92, 17, 1),
        ("home3", 115, 17, 1),
        ("home4", 138, 17, 1),
        ("column1", 0, 50, 19),
        ("column2", 23, 50, 19),
        ("column3", 46, 50, 19),
        ("column4", 69, 50, 19),
        ("column5", 92, 50, 19),
        ("column6", 115, 50, 19),
        ("column7", 138, 50, 19),
    )
    COUNTERS = Runs.COUNTERS + ((3, 26, 15, 11),)
    _dead_end: "DeadEnd | None" = None  # from the first pass that moves no card

    def tick(self) -> None:
        super().tick()
        proof, start = self._dead_end, now()
        while proof and proof.steps and not self.shell.animating and since(start) < _PROOF_MS:
            if proof.step() and self.hinted is None:
                self.say()

    def counts(self) -> "Sequence[int | str]":
        position = self.game.position
        return self.game.score(), position[rules.STOCK] or "×0"[position[rules.PASSES] != 1]  # noqa: RUF001

    def look(self, spot: int) -> bytes:
        position, index = self.game.position, _PILE_AT[spot]
        if spot == _DECK:
            return bytes((FACE_DOWN,)) if position[index] else b""
        cards = bytes(rules.pile(position, index))
        if spot < _COLUMNS:
            return cards[-position[rules.PACKET] :] if spot == _WASTE else cards
        hidden = position[rules.HIDDEN + index]
        return bytes((FACE_DOWN,)) * hidden + cards[hidden:]

    def without_top(self, spot: int) -> bytes:
        if spot == _WASTE and len(self.look(spot)) == 1:
            return bytes(rules.pile(self.game.position, rules.WASTE)[-2:-1])
        return super().without_top(spot)

    def route(self, move: int) -> "Route":
        if move == rules.DRAW:
            return _DECK, _WASTE
        return _PILE_AT.index(self.game.position[WHERE + (move & 63)]), _PILE_AT.index(move >> 6)

    def follow_up(self, source: int) -> "int | None":
        """A card that has just been taken from home must not fly straight back."""
        if self.game.chosen("quick") == "off" or _WASTE < source < _COLUMNS:
            return None
        return rules.quick_move(self.game.position)

    def words(self, move: int) -> str:
        if move != rules.DRAW:
            return ""
        return "Draw" if self.game.position[rules.STOCK] else "Turn the waste over"

    def standing_notice(self) -> str:
        notice, position = super().standing_notice(), self.game.position
        if notice:
            return notice
        if rules.idle(position) and not self._dead_end:
            from engine.dead_end import DeadEnd

            self._dead_end = DeadEnd()
        if self._dead_end and self._dead_end.proved(position):
            return self.LOST
        passes, out = position[rules.PASSES], position[rules.WASTE] and not position[rules.STOCK]
        if out and (passes or not position[rules.SEEN]):
            return _DECK_OUT[passes]
        if not self.game.made():
            return "Tap the deck to draw"
        return _DECK_IN[passes] if position[rules.STOCK] else ""

    def offer_undo(self) -> None:
        """Idle moves remain, so the rules never end such a game. A tap on its notice does."""
        self.shell.open(ENDING, False)

    def explain(self, source: int, target: "int | None") -> None:
        if self.run and self.moves() and target is not None and source != target > _WASTE:
            from engine import refusals

            why = refusals.refusal(self.game.position, self.run, _PILE_AT[target])
            self.refuse(why or "Only a king can go there", target)
        elif source == _DECK and self.moves():
            self.refuse("The deck is out")
        else:
            super().explain(source, target)
