"""What a position of a rule file's game costs, pile by pile. docs/rule-files.md has the words."""

from engine.const import const
from engine.patience import BASE, BUILD, GROUPS, REFILL, RUNS, STARTS, TURNS, WAY, WEIGHTS, WRAP

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from engine.patience.rules import Patience

_UNKNOWN = const(255)

# For a file that sets none, in the order of WEIGHTS.
_BUILDING = (60, 600, 60, 300, 0, 30, 0, 40, 4, 0, 0, 0, 40, 20, 2, 0, 0, 1)
_RUNS = (20, 500, 0, 300, 0, 50, 0, 60, 5, 2, 2, 150, 0, 0, 0, 0, 12, 6)
_CLEARING = (30, 200, 0, 100, 10, 60, 10, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1)


class Judge:
    """Compares the position that it last looked at with those that follow from it."""

    def __init__(self, rules: "Patience", position: bytearray) -> None:
        self.rules = rules
        usual = _CLEARING if rules.play != "build" else _RUNS if position[RUNS] else _BUILDING
        self.weights = [
            rules.weights.get(word, weight) for word, weight in zip(WEIGHTS.split(), usual)
        ]
        # How many ranks above a card the one that it builds on may be.
        steps = ((), (1,), (-1,), (1, -1))[position[WAY]]
        self.steps = steps + tuple([-12 * step for step in steps if position[WRAP] == 1])
        self.suits = position[GROUPS] & 15 or position[BUILD]
        self.look(position)

    def look(self, position: bytearray) -> None:
        self.position = position
        self.wanted = self.wants(position)
        self.unseen = self.hidden(position)
        self.before: dict[int, tuple[int, int]] = {}

    def wants(self, position: bytearray) -> list[int]:
        """The cards that the homes take next."""
        rules, first = self.rules, 4 * position[BASE]
        if rules.play != "build" or position[RUNS]:
            return []
        tops = [rules.top(position, home) for home in rules.homes]
        cards = [(top + 4) % 52 for top in tops if top >= 0]
        return cards + list(range(first, first + 4)) if -1 in tops else cards

    def hidden(self, position: bytearray) -> int:
        """How many cards are face down, besides the deck."""
        start = STARTS + self.rules.homes.stop + 1
        return sum(position[start + self.rules.sources[0] : start + self.rules.homes.start])

    def joins(self, card: int, under: int) -> bool:
        """Whether a card and the one under it are of one group."""
        return (under >> 2) - (card >> 2) in self.steps and self.suits >> (
            (card ^ under) & 3
        ) & 1 > 0

    def compare(self, after: bytearray, move: int) -> tuple[int, int]:
        """How much a move gains, and what it adds to the position's key."""
        rules, position, wanted = self.rules, self.position, self.wanted
        piles: Sequence[int] = rules.route(position, move)  # type: ignore[assignment]
        if position[REFILL] or (wanted and rules.score(after) > rules.score(position)):
            piles, wanted = range(rules.homes.start), self.wants(after)
        gain, key = self.weights[1] * (self.unseen - self.hidden(after)), 0
        for index in piles:
            if index not in self.before:
                self.before[index] = self.pile(position, index, self.wanted)
            old, new = self.before[index], self.pile(after, index, wanted)
            gain += old[0] - new[0]
            key += new[1] - old[1]
        return gain, key

    def pile(self, position: bytearray, index: int, wanted: list[int]) -> tuple[int, int]:
        """A pile's cost, and a key for its cards. All columns are alike, and so are all cells."""
        rules = self.rules
        (
            card,
            _,
            waste,
            cell,
            row,
            column,
            tall,
            fault,
            mess,
            high,
            deep,
            mixed,
            block,
            digging,
            low,
            ends,
            cover,
            _,
        ) = self.weights
        start, end = position[STARTS + index], position[STARTS + 1 + index]
        count = end - start
        if not count or (index in rules.homes and rules.play != "sequence"):
            return 0, 0
        cost = card * count
        if index in rules.columns:
            key = rules.hidden(position, index)
            cost += column + tall * count * count + (key and cover * (count - key))
            base, suits, under, lowest = position[BASE], position[BUILD], _UNKNOWN, 12
            for at in range(start + key, end):
                card = position[at]
                key = (key * 61 + card + 99 ^ key >> 9) & 0xFFFFFF
                if card != _UNKNOWN:
                    rank, suit = ((card >> 2) - base) % 13, (card ^ under) & 3
                    cost += low * (12 - rank) + (0 if rank % 12 else ends)
                    if (under >> 2) - (card >> 2) in self.steps and suits >> suit & 1:
                        cost += 0 if self.suits >> suit & 1 else mixed
                    elif at > start:
                        cost += fault + high * rank + deep * (12 - lowest)
                        fault += mess
                    if rank > lowest:
                        cost += block
                    else:
                        lowest = rank
                    if card in wanted:
                        cost += digging * (end - 1 - at)
                under = card
        else:
            if index in rules.homes:
                cost = 0
            elif index in rules.cells:
                cost, index = cost + cell, rules.cells.start
            elif rules.names[index][0] == "p":
                cost += column + row * rules.places[index - rules.sources[0]][0]
            else:
                cost += waste * count
                count += 128 * position[TURNS]
            key = (count * 128 + index) * 256 + position[end - 1]
        return cost, key % 32749 * ((key >> 3) * 251 % 20011 + 9999) >> 6
