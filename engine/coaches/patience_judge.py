"""Which moves of a rule file's game are worth a thought, and what each gains.

docs/coach.md says what each weight counts.
"""

from engine.const import const
from engine.patience.settings import (
    BASE,
    BUILD,
    GROUPS,
    LIMIT,
    REFILL,
    RUNS,
    STARTS,
    TURNS,
    WAY,
    WEIGHTS,
    WRAP,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence

    from engine.patience.rules import Patience

_UNKNOWN = const(255)
# A cost's low bits are a hash of the cards, so one small integer both ranks and names a position.
# The hashes of two piles add up to less than one point.
_POINT = const(1 << 15)
_HASH = const((1 << 14) - 1)
# In the search's units. A card in a column takes one.
_LISTING_EFFORT = const(70)
_SIFTING_EFFORT = const(5)
_DRAW_EFFORT = const(100)  # draws make long lines, and those are often replayed
_PILE_EFFORT = const(2)
_SCARCITY_EFFORT = const(30)

# For a file that sets none, in the order of WEIGHTS.
_BUILDING = (60, 600, 60, 300, 0, 30, 0, 40, 4, 0, 0, 0, 40, 0, 20, 2, 0, 0, 0, 1)
_RUNS = (20, 500, 0, 300, 0, 50, 0, 60, 5, 2, 2, 150, 0, 0, 0, 0, 0, 12, 0, 6)
_CLEARING = (30, 200, 0, 100, 10, 60, 10, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 500, 1)


class Judge:
    """Serves one search, and counts down its `effort`."""

    def __init__(self, rules: "Patience", position: bytearray) -> None:
        self.rules = rules
        usual = _CLEARING if rules.play != "build" else _RUNS if position[RUNS] else _BUILDING
        self.weights = tuple(map(rules.weights.get, WEIGHTS.split(), usual))
        self.toll = max(1, self.weights[-1]) * _POINT  # on each move
        has_deck = rules.names[0] == "deck"
        self.blind = has_deck and b"\xff" in rules.pile(position, 0)  # a draw shows an unknown card
        self.open = not (has_deck or b"\xff" in position)
        self.effort = 0
        # How many ranks above a card the one that it builds on may be.
        ways = ((), (1, -12), (-1, 12), (1, -1, 12, -12))[position[WAY]]
        self.steps = ways if position[WRAP] == 1 else ways[: len(ways) // 2]
        self.suits = position[GROUPS] & 15 or position[BUILD]

    def wants(self, position: bytearray) -> list[int]:
        """The cards that the homes take next."""
        rules, first = self.rules, 4 * position[BASE]
        cards: list[int] = []
        if rules.play == "build" and not position[RUNS]:
            for home in rules.homes:
                top = rules.top(position, home)
                if top >= 0:
                    cards.append((top + 4) % 52)
                elif first not in cards:
                    cards += range(first, first + 4)
        return cards

    def hidden(self, position: bytearray) -> int:
        """How many cards are face down, besides the deck."""
        rules = self.rules
        start = STARTS + rules.homes.stop + 1
        return sum(position[start + rules.sources[0] : start + rules.homes.start])

    def moves(self, position: bytearray) -> "Iterator[int]":
        """The legal moves that are worth a thought, and need no unknown card."""
        rules = self.rules
        self.position, self.wanted = position, self.wants(position)
        self.costs = {-1: self.overall(position)}  # and of each pile, once that is needed
        self.effort -= _LISTING_EFFORT
        barren = self._barren(position) if rules.cells and self.wanted else 0
        space = 0
        for move in rules.moves(position):
            self.effort -= _SIFTING_EFFORT
            if move == rules.DRAW:
                if not self.blind:
                    self.effort -= _DRAW_EFFORT
                    yield move
                continue
            source, target = rules.route(position, move)
            assert target is not None
            at = position[STARTS + 1 + source] - rules.length(position, move)
            card, top = position[at], rules.top(position, target)
            if source in rules.homes or _UNKNOWN in (card, top):
                continue
            if target in rules.columns:
                if top < 0:
                    space = space or target + 1
                    if space != target + 1:
                        continue  # one space is as good as another
                # Cards that can move as one are parted only to free a card for home, or end a run.
                under = position[at - 1]
                if (
                    source in rules.columns
                    and at > position[STARTS + source]
                    and position[GROUPS]
                    and not position[LIMIT]
                    and (under >> 2) - (card >> 2) in self.steps
                    and self.suits >> ((card ^ under) & 3) & 1
                    and under not in self.wanted
                    and not (position[RUNS] and self._ends_run(source, target, card))
                ):
                    continue
            elif target in rules.cells and barren >> source & 1:
                continue  # such moves would crowd the useful ones out of the search
            yield move

    def _ends_run(self, source: int, target: int, card: int) -> bool:
        """Whether a run from that card down to an ace would go on one from a king."""
        rules, position = self.rules, self.position
        if rules.top(position, source) > 3:
            return False
        return rules.run(position, target, self.suits) + (card >> 2) >= 12

    def _barren(self, position: bytearray) -> int:
        """A bit for each column in which the free cells reach no playable card, nor the bottom."""
        rules, playable = self.rules, self.wanted + [_UNKNOWN]
        for column in rules.columns:
            top = rules.top(position, column)
            for suit in range(4):
                if top < 0:
                    playable.append(4 * rules.opener(position) + suit)
                elif position[BUILD] >> suit & 1:
                    for step in self.steps:
                        playable.append((top ^ suit) - 4 * step)
        reach, barren = len(rules.empty(position, rules.cells)), 0
        for column in rules.columns:
            cards = rules.pile(position, column)[-1 - reach : -1]
            if len(cards) == reach and not any(map(playable.count, cards)):
                barren |= 1 << column
        return barren

    def compare(self, after: bytearray, move: int) -> int:
        """What is gained by one of the last `moves`, which has led to `after`."""
        rules, position, wanted, costs = self.rules, self.position, self.wanted, self.costs
        piles: Sequence[int] = rules.route(position, move)  # type: ignore[assignment]
        scored = wanted and rules.score(after) > rules.score(position)
        if scored or position[REFILL] or None in piles:  # any pile's cost may have changed
            piles, wanted = range(rules.homes.start + 1), self.wants(after)
        gain = costs[-1] - self.overall(after)
        for index in piles:
            if index not in costs:
                costs[index] = self.pile(position, index, self.wanted)
            gain += costs[index] - self.pile(after, index, wanted)
        return gain

    def overall(self, position: bytearray) -> int:
        """The cost of the face-down cards, and in a sequence of those with few left to go on."""
        rules = self.rules
        cost = self.weights[1] * self.hidden(position)
        if rules.play == "sequence":
            self.effort -= _SCARCITY_EFFORT
            left = [4 * rules.DECKS] * 13
            for card in rules.pile(position, rules.homes.start):
                left[card >> 2] -= 1
            first, last = position[STARTS + rules.sources[0]], position[STARTS + rules.homes.start]
            for card in position[first:last]:
                ways = 1
                for step in self.steps:
                    if 0 <= (card >> 2) + step < 13:
                        ways += left[(card >> 2) + step]
                if card != _UNKNOWN:
                    cost += self.weights[-2] // ways
        return cost * _POINT

    def pile(self, position: bytearray, index: int, wanted: list[int]) -> int:
        """A pile's cost. All columns are alike, and so are all cells."""
        rules = self.rules
        card, _, waste, cell, row, column, tall = self.weights[:7]
        end, cover = position[STARTS + 1 + index], self.weights[-3]
        count = end - position[STARTS + index]
        self.effort -= _PILE_EFFORT
        if not count or (index in rules.homes and rules.play != "sequence"):
            return 0
        cost = card * count
        if index in rules.columns:
            hidden = rules.hidden(position, index)
            self.effort -= count - hidden
            disorder, key = self._disorder(position, end - count, end, hidden, wanted)
            cost += column + tall * count * count + (hidden and cover * (count - hidden)) + disorder
        else:
            if index in rules.homes:
                cost = 0
            elif index in rules.cells:
                cost, index = cost + cell, rules.cells.start
            elif rules.names[index][0] == "p":
                cost += column + row * rules.rows[index - rules.sources[0]]
                covers = rules.covers
                for at in range(0, len(covers), 2):
                    if covers[at] <= index < covers[at + 1]:
                        cost += cover
                self.effort -= len(covers) // 8
            else:
                cost += waste * count
                count += 128 * position[TURNS]
            key = (count * 128 + index) * 256 + position[end - 1]
        return cost * _POINT + (key % 32749 * ((key >> 3) * 251 % 20011 + 9999) >> 6 & _HASH)

    def _disorder(
        self, position: bytearray, start: int, end: int, hidden: int, wanted: list[int]
    ) -> tuple[int, int]:
        """What the order of a column's face-up cards costs, and a hash of them."""
        fault, mess, high, deep, mixed, block, own, digging, low, knot = self.weights[7:17]
        base, suits, under, lowest = position[BASE], position[BUILD], _UNKNOWN, 12
        cost, key, lows = 0, hidden, [12] * 4
        head = earlier = _UNKNOWN  # the deepest cards of this run and of the one under it
        for at in range(start + hidden, end):
            card = position[at]
            key = (key * 61 + card + 99 ^ key >> 9) & 0xFFFFFF
            if card != _UNKNOWN:
                rank, suit = ((card >> 2) - base) % 13, (card ^ under) & 3
                cost += low * (12 - rank)
                if (under >> 2) - (card >> 2) in self.steps and suits >> suit & 1:
                    if not self.suits >> suit & 1:
                        cost += mixed
                else:
                    earlier, head = head, card
                    if at > start:
                        cost += fault + high * rank + deep * (12 - lowest)
                        fault += mess
                if card - 4 == earlier:
                    cost += knot
                if rank > lowest:
                    cost += block
                else:
                    lowest = rank
                if rank > lows[card & 3]:
                    cost += own
                else:
                    lows[card & 3] = rank
                if card in wanted:
                    cost += digging * (end - 1 - at)
            under = card
        return cost, key
