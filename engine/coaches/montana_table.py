"""A Montana layout in the form that plays fastest, for the coach's trial games.

Rows are 14 places apart, so that every place has one to its right. A card is known by the card
that it follows (a 2 by its ace). A line of play has a byte a move: the place that is filled, plus
64 times the suit for a 2.
"""

from engine.const import const
from engine.montana import WHERE

# What can be left of a place, other than a card. Kings are 48 to 51.
_BLANK = const(56)
_EDGE = const(60)

WON = 4 * 12 * (27 - 12)  # the worth of four whole rows


class Table:
    def __init__(self, position: bytearray) -> None:
        places = [place + place // 13 for place in position[WHERE : WHERE + 52]]
        self.blanks = places[:4]
        self.where = places[4:]  # of the card that follows each card
        self.left = [_BLANK if place % 14 else _EDGE for place in range(56)]
        for card in range(4, 52):
            self.left[places[card] + 1] = card
        self.luck = 1  # a generator of the coach's own
        self.key = 0  # tells apart the positions that `step` reaches

    def copy(self, other: "Table") -> None:
        self.blanks[:] = other.blanks
        self.where[:] = other.where
        self.left[:] = other.left
        self.key = other.key

    def move(self, code: int) -> int:
        """A line's next byte as a move of the rules."""
        card = self.left[code & 63]
        return 4 + (code >> 6) + (code & 63) // 14 * 64 if card == _EDGE else card + 4

    def step(self, code: int) -> None:
        place = code & 63
        card = self.left[place]
        if card == _EDGE:
            card = code >> 6
        source = self.where[card]
        self.where[card] = place
        self.left[place + 1] = card + 4
        self.left[source + 1] = _BLANK
        self.blanks[self.blanks.index(place)] = source
        self.key += (place - source) * (card + 40) * (card + 40) * (card + 40)

    def play_out(self, line: bytearray, start: int, stop: int) -> int:
        """Extend `line` at random until no move is left. Returns the turns that blanks took.

        Only moves `start` to `stop` of the line may take a 2 from one first place to another.
        Without such moves play cannot go round in circles.
        """
        blanks, where, left, luck = self.blanks, self.where, self.left, self.luck
        turn = luck & 3
        dead = turns = 0
        while dead < 4:
            turn = turn + 1 & 3
            place = blanks[turn]
            card = left[place]
            if 47 < card < _EDGE:
                dead += 1
                continue
            turns += 1
            luck = luck * 1021 % 1048573
            if card == _EDGE:
                card = luck >> 8 & 3
                while not where[card] % 14 and (
                    not start <= len(line) < stop or (line and line[-1] & 63 == where[card])
                ):
                    card = card + 1 & 3
                code = place + 64 * card
            else:
                code = place
            # Following one blank for a while gives more varied games than taking turns does.
            burst = luck & 15
            # A blank that goes behind a king dies; if it waits, the king may move away first.
            patient = luck & 48 and dead < 3
            dead = 0
            while card < 48:
                source = where[card]
                if patient and 47 < left[source] < _BLANK:
                    break
                where[card] = place
                left[place + 1] = card + 4
                left[source + 1] = _BLANK
                line.append(code)
                code = place = source
                if not burst:
                    break
                burst -= 1
                card = left[place]
            blanks[turn] = place
        self.luck = luck
        return turns

    def worth(self) -> int:
        """Each further card of a run counts for less: even runs make the best re-deals."""
        left = self.left
        total = 0
        for first in (1, 15, 29, 43):
            card = left[first]
            if card < 8:
                place = first
                while left[place] == card:
                    place += 1
                    card += 4
                total += (place - first) * (27 - place + first)
        return total
