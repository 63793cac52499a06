"""A game of pairs, such as Pyramid: two taps take a pair away, or a drag in either direction."""

from apps.patience.table import Table
from apps.table.layout import GREY
from apps.table.picker import Picker
from apps.table.view import card_text
from engine.patience.rules import Patience

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Sequence

    from apps.table.piles import Route
    from palmtop.shell import Shell


class _EitherCard(Picker):
    """The rules write a pair once, but it may be picked by either of its cards."""

    _table: "Pairs"

    def choices(self, source: int) -> list[int]:
        table = self._table
        moves = table.moves() if self.count(source) == 1 else ()
        return [move for move in moves if source in table.route(move)[: 1 + table.is_pair(move)]]

    def move_to(self, target: "int | None", choices: list[int]) -> "int | None":
        for move in choices:
            if target != self.picked.spot and target in self._table.route(move):
                return move
        return super().move_to(target, choices) if target != self.picked.spot else None

    def press(self, spot: int, count: int) -> None:
        """A hinted card follows its hint, even on the deck. A pair still takes two taps, or the
        second would go astray."""
        table, hinted = self._table, self._table.hinted
        table.pick(spot, count)
        if hinted is not None and table.is_pair(hinted) and hinted in self.choices(spot):
            table.say()
            table.select(spot)
        else:
            super().press(spot, count)


class Pairs(Table):
    def __init__(self, shell: "Shell", rules: Patience) -> None:
        super().__init__(shell, rules)
        self.picker = _EitherCard(self)

    def is_pair(self, move: int) -> bool:
        target = self.route(move)[1]
        if target is None or move == Patience.DRAW or target in self.RULES.homes:
            return False
        return bool(self.look(target))

    def look(self, spot: int) -> bytes:
        """The cards that are out of play are grey."""
        cards = super().look(spot)
        return bytes([card | GREY for card in cards]) if spot in self.RULES.homes else cards

    def selectable(self, spot: int) -> bool:
        return spot not in self.RULES.homes and super().selectable(spot)

    def flights(self, move: int) -> "Sequence[Route]":
        source, target = self.route(move)
        if target is not None and self.is_pair(move):
            if self.air.carried and target == self.picker.picked.spot:  # that card goes first
                source, target = target, source
            return [(spot, self.RULES.homes.start) for spot in (source, target)]
        return super().flights(move)

    def mark(self, spots: "Iterable[int]" = ()) -> None:
        """A hint to draw lights the deck alone, or it would look like a pair with the waste."""
        super().mark(list(spots)[:1] if self.hinted == Patience.DRAW else spots)

    def words(self, move: int) -> str:
        source, target = self.route(move)
        if target is not None and self.is_pair(move):
            return card_text(self.top(source)) + " with the " + card_text(self.top(target))
        return super().words(move)

    def tap(self, spot: int) -> None:
        """A tap on the deck draws, unless it ends a pair. So the deck's card is tapped second."""
        first, homes = self.selected, self.RULES.homes
        if first == spot:
            self.select(None)
            self.say()
        elif first is not None and self._on_a_card() and self._ends(first, spot):
            return
        elif self.kind(spot) == "deck":
            self._draw()
        elif spot in homes or (self.kind(spot) == "cell" and not self.look(spot)):
            self._take(first, spot)
        elif self._on_a_card() and not self.attempt(spot, homes.start):
            self._choose(spot, first)

    def _ends(self, first: int, spot: int) -> bool:
        """Make the move that these two taps name, if there is one, and it is not a mere draw."""
        choices = [move for move in self.picker.choices(spot) if move != Patience.DRAW]
        move = self.picker.move_to(first, choices)
        if move is not None:
            self.play(move)
        return move is not None

    def _take(self, first: "int | None", spot: int) -> None:
        """The home or an empty cell takes the selected card, or else waits for one."""
        if first is not None and self.selectable(first):
            self.pick(first, 1)
            if not self.attempt(first, spot):
                self.explain(first, spot)
        elif self.moves():
            self.select(spot)
            self.say("Tap a card to go here")
        else:
            self.explain(spot, spot)

    def _draw(self) -> None:
        if Patience.DRAW in self.moves():
            self.play(Patience.DRAW)
        elif self.selectable(0):
            self._choose(0, self.selected)
        else:
            self.explain(0, 0)

    def _choose(self, spot: int, first: "int | None") -> None:
        """Select a card. After one that it does not pair with, say what it needs."""
        if self.moves() and self.selectable(spot) and self.picker.count(spot) == 1:
            self.say("" if first is None else self._why_not(spot, first))
            self.select(spot)
        else:
            self.explain(spot, None)
