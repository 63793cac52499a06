"""What a player knows of a Klondike position, in the form that plays fastest.

Each card knows what it lies on: a card, _BASE + a column, or one of three other places. The stock
and the waste are one list, the talon, and a move takes any card that drawing would bring to the
top. A move is `card + 64 * column`, or `card + 64 * 7` for home.
"""

from engine.columns import pile
from engine.const import const
from engine.klondike import HIDDEN, PACKET, PASSES, WASTE, stock

_BASE = const(52)
_TALON = const(60)
_GONE = const(61)  # home
_UNSEEN = const(62)
_HOME = const(7)
_LAST = const(512)  # added to a move after which nothing new can follow

# A move's worth is a sum of weights, tuned by self-play. These are their places in a row.
_TO_COLUMN = const(0)  # from the talon to a column
_RANK = const(1)  # and for every four ranks of that card
_TO_HOME = const(2)  # from the talon, and for each rank short of safe; then both for a column
_ORPHAN = const(6)  # goes home early: for each unseen card that could have lain on it
_SAFE = const(7)  # goes home safely from a column
_DOWN = const(8)  # comes down from home
_SPLIT = const(9)  # splits a run
_KING = const(10)  # is a king
_TWIN = const(11)  # takes the place of its twin that heads a run; is in the talon; is unseen
_EARLY = const(14)  # for every four talon cards from this one to the end
_THIRD = const(15)  # is the third card of its packet
_EMPTY = const(16)  # empties a column
_TURN = const(17)  # turns a card up; for each face-down card there; for doing so by going home
_WEIGHTS = (
    (-19, 1, -8, -11, 12, -16, 1, 8, -44, -4, -6, 1, -11, -55, -5, 0, -27, 94, 27, 24),
    (-25, 10, 0, -9, 22, 1, -15, 38, -8, -4, -62, -21, -20, -50, -11, 2, -16, 26, 33, -19),
)  # for draw 1 and draw 3


def _key(card: int, under: int) -> int:
    card = 64 * card + under + 300
    return card * card % 65521 * card


class Layout:
    def __init__(self, position: bytearray, ahead: bool = False) -> None:
        """With a limit on passes, the talon counts as known only for a look `ahead`."""
        self.hidden = position[HIDDEN:]
        self.packet, self.passes = position[PACKET], position[PASSES]
        self.weights = _WEIGHTS[self.packet >> 1]
        self.talon = list(pile(position, WASTE) + stock(position))
        self.known = 255 not in self.talon and (ahead or not self.passes)
        self.drawn = position[WASTE]
        shifted = self.drawn % self.packet and self.drawn < len(self.talon)
        if self.known and not (shifted or self.passes):
            self.drawn = 0  # drawing reaches the same cards as from the start of a pass
        self.under = bytearray([_UNSEEN] * 52)
        self.tops = list(range(_BASE, _BASE + 7))
        self.wanted = [4 * position[8 + suit] + suit for suit in range(4)]  # next, by each home
        self.key = 0  # tells positions apart, but for how far the talon is drawn
        for column in range(7):
            for card in pile(position, column)[self.hidden[column] :]:
                self.under[card], self.tops[column] = self.tops[column], card
        for card in range(52):
            if card < self.wanted[card & 3]:
                self.under[card] = _GONE
            elif card in self.talon:
                self.under[card] = _TALON
            self.key ^= _key(card, self.under[card])
        self.start = self.under + bytes(self.tops + self.wanted + self.talon)
        self.first = self.key, self.drawn

    def restart(self) -> None:
        """Take back every step."""
        start = self.start
        self.under[:] = start[:52]
        self.tops, self.wanted, self.talon = (
            list(start[52:59]),
            list(start[59:63]),
            list(start[63:]),
        )
        self.key, self.drawn = self.first

    def reaches(self, card: int) -> bool:
        """Whether a card is out of the talon, or can be brought to its top.

        Unless the talon is `known`, only the card that is on top now counts.
        """
        if self.under[card] != _TALON:
            return True
        place = self.talon.index(card) + 1
        ahead = place - self.drawn
        if not ahead or not self.known:
            return not ahead
        if place == len(self.talon) or (ahead > 0 and not ahead % self.packet):
            return True
        return self.passes != 1 and not place % self.packet

    def _safe(self, card: int) -> bool:
        wanted, suit = self.wanted, card & 3
        return min(wanted[suit ^ 1], wanted[suit ^ 2], wanted[suit ^ 3] + 4) + 4 >= card - suit

    def after(self, move: int) -> int:
        """A key of the position after a move, which also tells what drawing can reach."""
        card, target = move & 63, move >> 6 & 7
        under = self.under[card]
        drawn = self.talon.index(card) if under == _TALON else self.drawn
        key = _key(card, under) ^ _key(card, _GONE if target == _HOME else self.tops[target])
        return (self.key ^ key) + (drawn if drawn % self.packet else 0)

    def step(self, move: int) -> None:
        card, target = move & 63, move >> 6
        tops, top = self.tops, card
        under = source = self.under[card]
        if under == _TALON:
            self.drawn = self.talon.index(card)
            del self.talon[self.drawn]
        elif under == _GONE:
            self.wanted[card & 3] = card
        else:
            while source < _BASE:
                source = self.under[source]
            top, tops[source - _BASE] = tops[source - _BASE], under
        if target == _HOME:
            self.wanted[card & 3] += 4
            self.under[card] = _GONE
        else:
            self.under[card], tops[target] = tops[target], top
        self.key ^= _key(card, under) ^ _key(card, self.under[card])

    def turns(self, move: int) -> int:
        """How many cards lie face down directly under the one that moves."""
        under = self.under[move & 63]
        return self.hidden[under - _BASE] if _BASE <= under < _TALON else 0

    def steps_back(self, move: int) -> bool:
        """Whether a move takes a card from home, or splits a run."""
        under = self.under[move & 63]
        return under == _GONE or (under < _BASE and move >> 6 & 7 != _HOME)

    def gain(self, move: int) -> int:
        """A card taken from the talon counts for more than all the cards at home can."""
        under = self.under[move & 63]
        return 64 if under == _TALON else -1 if under == _GONE else move >> 6 == _HOME

    def _useful(self, card: int) -> bool:
        """Whether cards from the talon and from home could join a run that wants to move to it."""
        while card > 7:
            card -= 4
            more = False
            for under in (self.under[card ^ 1], self.under[card ^ 2]):
                if under in self.wanted if under < _BASE else under < _TALON:
                    return True
                if under == _TALON and self.packet > 1:
                    return True  # any card taken changes the packets
                more = more or _TALON <= under < _UNSEEN
            if not more:
                break
            card ^= 1
        return False

    def moves(self, first: bool) -> list[int]:
        """The moves that can lead somewhere. A safe one comes alone."""
        tops, wanted = self.tops, self.wanted
        moves = []
        for card in wanted:
            if card < _BASE:
                if card in tops and self._safe(card):
                    return [card + 64 * _HOME]
                if card in tops or (self.under[card] == _TALON and self.reaches(card)):
                    moves.append(card + 64 * _HOME)
        kings: tuple[int, ...] = (48, 49, 50, 51)
        for target, top in enumerate(tops):
            cards: tuple[int, ...] = ()
            if top >= _BASE:
                if not self.hidden[target]:
                    cards, kings = kings, ()
            elif top > 7 and top ^ 3 not in tops[:target]:  # one of two twins is enough
                cards = (top - 4 ^ 1, top - 4 ^ 2)
            for card in cards:
                under, move = self.under[card], card + 64 * target
                if under < _BASE:
                    if under in wanted:
                        moves.append(move)
                elif under < _TALON:
                    if card < 48 or self.turns(move):
                        moves.append(move)
                elif under == _GONE:
                    if card + 4 in wanted and not self._safe(card) and self._useful(card):
                        moves.append(move)
                elif under == _TALON and self.reaches(card):
                    if self.packet > 1 or self._useful(card):
                        moves.append(move)
                    elif first:
                        moves.append(move + _LAST)
        return moves

    def worth(self, move: int) -> int:
        weights, places = self.weights, self.under
        card, home = move & 63, move >> 6 & 7 == _HOME
        under, rank = places[card], card >> 2
        if home:
            if under != _TALON and self._safe(card):
                worth = weights[_SAFE]
            else:
                index = _TO_HOME if under == _TALON else _TO_HOME + 2
                worth = weights[index]
                ahead = rank - 1 - (min(self.wanted[card & 3 ^ 1], self.wanted[card & 3 ^ 2]) >> 2)
                if ahead > 0:
                    orphans = (places[card - 4 ^ 1] == _UNSEEN) + (places[card - 4 ^ 2] == _UNSEEN)
                    worth += weights[index + 1] * ahead + weights[_ORPHAN] * orphans
        elif under < _BASE:
            worth = weights[_SPLIT]
        else:
            worth = weights[_KING] if rank == 12 else 0
            if under == _TALON:
                worth += weights[_TO_COLUMN] + (weights[_RANK] * rank >> 2)
            elif under == _GONE:
                worth += weights[_DOWN]
            twin = places[card ^ 3]
            if twin >= _BASE and twin != _GONE:
                worth += weights[_TWIN + (twin >= _TALON) + (twin > _TALON)]
        if under == _TALON:
            place = self.talon.index(card)
            worth += weights[_EARLY] * (len(self.talon) - place) >> 2
            worth += weights[_THIRD] * (place % 3 == 2)
        elif _BASE <= under < _TALON:
            count = self.hidden[under - _BASE]
            if count:
                worth += weights[_TURN] + weights[_TURN + 1] * count + weights[_TURN + 2] * home
            else:
                worth += weights[_EMPTY]
        return worth
