"""Montana on the table. A spot is one of the 52 places, row by row."""

from apps.table.layout import CLOSED, GREY, MARKED
from apps.table.piles import Piles
from apps.table.view import card_text
from engine import montana as rules
from engine.cards import card_name
from palmtop.form import Control

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Sequence

    from apps.table.piles import Route

_FIRSTS = (0, 13, 26, 39)
_MARKS = [name for name, _ in rules.OPTIONS].index("marks")
_SUITS = ("clubs", "diamonds", "hearts", "spades")


class App(Piles):
    TITLE = "Montana"
    RULES = rules
    CARD = (13, 26)  # neighbours share a border
    # The table reads these once, so they need not be kept.
    PILES = (("blank", 2 + spot % 13 * 12, 18 + spot // 13 * 30, 1) for spot in range(52))
    MANY_HANDS = True
    COUNTERS = ((29, 135, 46, 11), (147, 135, 10, 11))
    DEAL_BUTTON = 2
    WIN = "apps.montana.wave.Wave"
    remembered = ("pointing", "laid_out", "time_played")

    @property
    def laid_out(self) -> "list[bytes] | None":
        """A completed hand stays in view behind its dialog, though the rules have dealt on."""
        return self.layout.snapshot() if self.stale else None

    @laid_out.setter
    def laid_out(self, looks: "list[bytes] | None") -> None:
        if looks:
            self.layout.note(looks)
            self.stale = True

    def look(self, spot: int) -> bytes:
        position = self.game.position
        card = position[spot]
        if not card:
            return bytes((CLOSED,)) if spot % 13 and not rules.wanted(position, spot) else b""
        look = card | GREY if spot % 13 < position[rules.RUNS + spot // 13] else card
        if self.game.options[_MARKS] and card in [move & 63 for move in self.moves()]:
            look |= MARKED
        return bytes((look,))

    def stop(self, index: int) -> Control:
        """A place is named after its card, and a blank after its row and its place."""
        name, x, y, w, h, action = super().stop(index)
        if name == "blank":
            card = self.game.position[index]
            name = card_name(card) if card else f"blank{index // 13 + 1}:{index % 13 + 1}"
        return Control(name, x, y, w, h, action)

    def targets(self) -> "Iterable[Control]":
        return map(self.stop, range(self.stops()))

    def furnish(self) -> None:
        self.screen.text("Score", 3, 135)
        self.screen.text("Re-deals left", 146 - self.screen.width("Re-deals left"), 135)
        self.button("New", 2, 147, 31, self.new)
        self.button("Undo", 39, 147, 33, self.undo)
        self.button("Re-deal", 78, 147, 43, self.deal_key)
        self.button("Help", 127, 147, 31, self.help)

    def counts(self) -> "Sequence[int]":
        return self.game.score(), self.game.position[rules.REDEALS]

    def standing_notice(self) -> str:
        if self.moves() == [rules.REDEAL]:
            return "No moves: tap Re-deal"
        return super().standing_notice()

    def route(self, move: int) -> "Route":
        position = self.game.position
        if move == rules.REDEAL:
            return -1, None
        return position[rules.WHERE + (move & 63)], rules.target(position, move)

    def words(self, move: int) -> str:
        card = move & 63
        if card > 7:
            return card_text(card) + " after the " + card_text(card - 4)
        return card_text(card) + f" to row {move // 64 + 1}" if card else ""

    def deal_key(self) -> None:
        moves = self.moves()
        if moves == [rules.REDEAL]:
            self.play(rules.REDEAL)
        elif rules.REDEAL in moves:
            self.ask(
                "Re-deal", "There are still moves to make. Re-deal anyway?", self.play, rules.REDEAL
            )
        else:
            self.refuse("No re-deals are left")

    def tap(self, spot: int) -> None:
        position, first = self.game.position, self.selected
        card = position[spot]
        self.say()
        if card and first is not None:
            if not self.attempt(spot, first):
                self.refuse("Only a 2 starts a row")
        elif card > 7:
            if not self.attempt(spot, rules.target(position, card)):
                self.explain(spot, None)
        elif card:
            rows = _FIRSTS if spot % 13 else ()
            if not any(self.attempt(spot, (spot // 13 * 13 + row) % 52) for row in rows):
                self.explain(spot, None)
        elif spot % 13 == 0:
            self.select(None if first == spot else spot)
            self.say("" if first == spot else "Tap a 2 to go here")
        elif rules.wanted(position, spot):
            self.play(rules.wanted(position, spot))
        else:
            self.refuse(
                "Nothing follows a " + ("king" if position[spot - 1] else "blank"), spot - 1
            )

    def explain(self, source: int, target: "int | None") -> None:
        position = self.game.position
        card = position[source]
        first_free = 0 in [position[place] for place in _FIRSTS]
        if self.look(source)[0] & GREY and (card > 7 or not first_free):
            self.refuse("Already in its place", source)
        elif card > 7:
            rank = card_name(card - 4)[0].replace("T", "10")
            self.refuse(f"Follows {rank} of {_SUITS[card & 3]}", position[rules.WHERE + card - 4])
        elif source % 13 == 0 and target is None:
            self.refuse("To move it, drag it", source)
        else:
            self.refuse("It needs a free first place", *_FIRSTS)
