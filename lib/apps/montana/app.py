"""Montana on the table. A spot is one of the 52 places, row by row."""

from apps.montana.rows import DEAD, RUN, Rows
from apps.table.view import card_text
from engine import montana as rules
from engine.cards import card_name
from palmtop.form import DOWN, MOVE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from apps.table.table import Route
    from apps.table.view import Steps
    from palmtop.protocols import Point

_FIRSTS = (0, 13, 26, 39)
_SUITS = ("clubs", "diamonds", "hearts", "spades")


class App(Rows):
    TITLE = "Montana"
    RULES = rules
    MANY_HANDS = True
    COUNTERS = ((29, 135, 46, 11), (147, 135, 10, 11))
    DEAL_BUTTON = 2
    remembered = ("notice", "finished", "selection")
    WIN = "apps.montana.wave.Wave"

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

    def flights(self, move: int) -> "Sequence[Route]":
        return () if move == rules.REDEAL else super().flights(move)

    def travel(
        self, source: int, target: "int | None", card: int, start: "Point", flights: int
    ) -> "Steps":
        if target is None or self.game.done:
            yield from super().travel(source, target, card, start, flights)
        else:
            # The rules have dealt the next hand already. The last stays in view behind its dialog.
            self.let_go()
            self.card_sound(True)
            self.finished = [look & 63 | RUN if look & 63 else DEAD for look in self.shown]
            self.finished[source], self.finished[target] = DEAD, card | RUN

    def focus(self, in_front: bool) -> None:
        super().focus(in_front)
        if in_front and self.finished:
            self.finished = None
            self.changed(True)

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

    def pen(self, event: int, x: int, y: int) -> None:
        super().pen(event, x, y)
        pointing = event in (DOWN, MOVE) and self.origin is not None and self.carried is None
        self.magnify(self.spot_at(x, y) if pointing else None)

    def is_drag(self, source: int, across: int, down: int) -> bool:
        """A short stroke only corrects its aim."""
        return (across > 30 or down > 44) and self.top(source) >= 0

    def release(self, source: int, spot: "int | None") -> None:
        self.magnify(None)
        if spot is None:
            return
        if self.top(source) < 0 or self.top(spot) >= 0:
            self.tap(spot)
        elif not self.attempt(source, spot):
            self.explain(source, spot)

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
        if self.look(source) & RUN and (card > 7 or not first_free):
            self.refuse("Already in its place", source)
        elif card > 7:
            rank = card_name(card - 4)[0].replace("T", "10")
            self.refuse(f"Follows {rank} of {_SUITS[card & 3]}", position[rules.WHERE + card - 4])
        elif source % 13 == 0 and target is None:
            self.refuse("To move it, drag it", source)
        else:
            self.refuse("It needs a free first place", *_FIRSTS)
