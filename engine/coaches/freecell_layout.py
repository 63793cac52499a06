"""A FreeCell position in the form that plays fastest, and what its moves are worth.

Each card knows what it lies on: a card, or BASE + a pile. Piles 0 to 7 are the columns, 8 to 11 the
cells and 12 to 15 the homes. A move is `card + 64 * pile`; a step adds 1024 * the pile it left.
"""

from engine.columns import pile
from engine.const import const

BASE = const(52)
_CELLS = const(8)
_HOMES = const(12)


# What a position costs, tuned by self-play. The search tries the cheapest first.
_CARD = const(23)  # each card that is not home
_BREAK = const(16)  # each that lies out of sequence
_BLOCK = const(10)  # and more, if it also lies over a lower rank
_CELL = const(15)  # each in a cell
_BOTTOM = const(2)  # each at the bottom of a column, for every rank that it is short of a king
_COVER = const(7)  # each over a card that could go home, for every such card
_STEP = const(10)  # each move made, which keeps solutions short
_ROOM = b"\x2b\x17\x0a\x03\x03\x02" + bytes(15)  # by free cells + 2 * empty columns
AT_ONCE = 1950 << 19  # the worth of a safe move


def _key(card: int, under: int) -> int:
    """All columns are alike, and so are all cells."""
    if under >= BASE:
        under = BASE if under < BASE + _CELLS else under & 124
    card = 64 * card + under + 300
    return card * card % 65521 * card


class Layout:
    def __init__(self, position: bytearray) -> None:
        self.tops = list(range(BASE, BASE + 16))
        self.under = bytearray(52)
        self.costs = bytearray(52)  # of each card where it lies out of sequence now
        # Scratch for `moves`: each home's next card, and the cost of one more card on each pile.
        self.wanted, self.cover = [0] * 4, [0] * _HOMES
        self.key = 0  # tells positions apart
        self.cost = 0  # how far it has risen since, apart from cover and room
        for index in range(16):
            under, lowest = self.tops[index], 52
            # The rules have the homes before the cells.
            for card in pile(position, index if index < _CELLS else index ^ 4):
                self.under[card] = under
                self.costs[card] = _BREAK + _BLOCK * (card >> 2 > lowest >> 2)
                self.key ^= _key(card, under)
                under = card
                if card < lowest:
                    lowest = card
            self.tops[index] = under

    def _cost(self, card: int, index: int) -> int:
        """Of a card that lies in this pile, apart from what it covers."""
        under = self.under[card]
        if index >= _CELLS:
            return _CELL if index < _HOMES else -_CARD
        if under >= BASE:
            return _BOTTOM * (12 - (card >> 2))
        return 0 if 0 < (under - 4) ^ card < 3 else self.costs[card]

    def _carry(self, card: int, source: int, target: int) -> None:
        tops, under = self.tops, self.under[card]
        self.cost -= self._cost(card, source)
        self.key ^= _key(card, under) ^ _key(card, tops[target])
        self.under[card], tops[target], tops[source] = tops[target], tops[source], under
        self.cost += self._cost(card, target)

    def step(self, move: int) -> int:
        source = card = move & 63
        while source < BASE:
            source = self.under[source]
        self._carry(card, source - BASE, move >> 6)
        self.cost += _STEP
        return move + 1024 * (source - BASE)

    def undo(self, step: int) -> None:
        self._carry(step & 63, step >> 6 & 15, step >> 10)
        self.cost -= _STEP

    def moves(self, last: int) -> "list[int] | None":
        """Each move, plus its worth shifted 19 bits up; None once all cards are home.

        A safe move comes alone. `last`, the card that has just moved, could have gone straight
        to any other place, so it stays.
        """
        tops, under, wanted, cover = self.tops, self.under, self.wanted, self.cover
        for suit in range(4):
            card = tops[_HOMES + suit]
            wanted[suit] = card + 4 if card < BASE else suit
        for card in wanted:
            if card < BASE and card in tops:
                suit = card & 3
                gap = (card >> 2) + 1 - (min(wanted[suit ^ 1], wanted[suit ^ 2]) >> 2)
                if gap <= 1 or (gap == 2 and (wanted[suit ^ 3] >> 2) + 2 >= card >> 2):
                    return [AT_ONCE + card + 64 * (_HOMES + suit)]
        if min(wanted) >= BASE:
            return None
        cost = self.cost
        empty = column = cells = cell = 0  # how many are free, and the first of each
        for source in range(_HOMES - 1, -1, -1):
            card = tops[source]
            count = cover[source] = 0
            while card < BASE:
                if card in wanted:
                    cost += count * _COVER
                    cover[source] += _COVER
                count += 1
                card = under[card]
            if not count:
                if source < _CELLS:
                    empty, column = empty + 1, source
                else:
                    cells, cell = cells + 1, source
        limit = cells + 1 << empty
        moves = []
        for source in range(_HOMES):
            card = tops[source]
            count = 1
            while card < BASE:
                below = under[card]
                fits = below < BASE and 0 < (below - 4) ^ card < 3
                worth = count * cover[source] - cost + (0 if fits else self._cost(card, source))
                room = cells + 2 * empty + (0 if below < BASE else 2 if source < _CELLS else 1)
                if count == 1 and card in wanted:
                    gain = worth + _CARD - _COVER - _ROOM[room]
                    moves.append((gain << 19) + card + 64 * (_HOMES + (card & 3)))
                if card != last:
                    for suit in (1, 2):
                        if card < 48 and (card ^ suit) + 4 in tops:
                            target = tops.index((card ^ suit) + 4)
                            if target < _CELLS:
                                gain = worth - count * cover[target] - _ROOM[room]
                                moves.append((gain << 19) + card + 64 * target)
                    if cells and count == 1 and source < _CELLS:
                        moves.append((worth - _CELL - _ROOM[room - 1] << 19) + card + 64 * cell)
                    # Only the longest run that can go is tried in an empty column.
                    longest = empty and (2 * count == limit or (2 * count < limit and not fits))
                    if longest and not BASE <= below < BASE + _CELLS:
                        gain = worth - _BOTTOM * (12 - (card >> 2)) - _ROOM[room - 2]
                        moves.append((gain << 19) + card + 64 * column)
                if not fits or count == limit:
                    break
                card = below
                count += 1
        return moves
