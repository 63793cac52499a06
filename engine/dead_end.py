"""A proof, from the cards seen, that a game of Klondike can turn up no more cards, nor be won.

It gathers all that might ever happen, as if no move could spoil another: which cards might go
home, and which might lie open at the end of a column. Real play can only do less. In a game
for points, it also proves that no card can go home or leave the deck, since that would earn some.
"""

from engine.columns import HOME, STARTS, pile
from engine.klondike import DRAW, HIDDEN, PACKET, SCORING, STOCK, WASTE, allows, idle, stock

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator


class _Future:
    def __init__(self, position: bytearray) -> None:
        self.position = position
        self.homes = position[HOME : HOME + 4]  # how high each might get
        self.open = bytearray(56)  # by card; the last four stand for an empty column
        self.played = bytearray(25)  # by place in the deck

    def size(self) -> int:
        return sum(self.homes) + sum(self.open) + sum(self.played)

    def _lands(self, card: int) -> int:
        """Whether a column might take this card."""
        return self.open[card + 4 ^ 1] or self.open[card + 4 ^ 2]

    def _goes_home(self, card: int) -> bool:
        """Whether a card that is free to move might go home."""
        if card >> 2 == self.homes[card & 3]:
            self.homes[card & 3] += 1
        return card >> 2 < self.homes[card & 3]

    def turns_a_card(self) -> bool:
        """Move what might leave each column. True if that might turn a card up."""
        for column in range(7):
            hidden, bare = self.position[HIDDEN + column], 1
            for card in reversed(pile(self.position, column)[hidden:]):
                self.open[card] |= bare
                bare = (bare and self._goes_home(card)) or self._lands(card)
            if bare:
                if hidden:
                    return True
                self.open[52:] = b"\1\1\1\1"
        return False

    def draw(self) -> None:
        """A card shows at the end of a packet, or when the next one is played. Each that is
        played brings those after it one place nearer."""
        cards, packet = pile(self.position, WASTE) + stock(self.position), self.position[PACKET]
        nearer, drawing = 0, allows(self.position, DRAW)
        for place, card in enumerate(cards):
            drawn = drawing and (place + 1) % packet <= nearer
            if drawn or self.played[place + 1] or place + 1 == len(cards):
                self.open[card] |= self._lands(card)
                self.played[place] = self._goes_home(card) or self._lands(card)
            nearer += self.played[place]

    def bring_back(self) -> None:
        for suit in range(4):
            card = 4 * self.position[HOME + suit] + suit - 4
            while card >= 0 and self._lands(card):
                self.open[card] = 1
                card -= 4


def prove(position: bytearray) -> "Iterator[bool]":
    """Yields False after each slice, and then True if it has the proof.

    The deck must be known. If it can still be drawn, no card may have left it in this pass.
    """
    future, before = _Future(position), -1
    while future.size() > before:
        before = future.size()
        if future.turns_a_card():
            return
        yield False
        future.draw()
        future.bring_back()
        yield False
    earns = any(future.played) or future.homes != position[HOME : HOME + 4]
    if sum(future.homes) < 52 and not (earns and position[SCORING]):
        yield True


class DeadEnd:
    """Tries the proof once a whole pass has moved no card, and keeps it while the player draws."""

    def __init__(self) -> None:
        self._cards = bytearray()
        self._proved = False
        self.steps: Iterator[bool] | None = None  # the unfinished proof

    def proved(self, position: bytearray) -> bool:
        """Answers at once. If that leaves `steps`, call `step` until it does not, and ask again."""
        cards = bytearray()
        if idle(position):
            cards = position[HOME:STOCK] + position[STARTS[0] : STARTS[WASTE]]
            cards.append(allows(position, DRAW))
        if cards != self._cards:
            self._cards, self._proved = cards, False
            self.steps = prove(position[:]) if cards else None
        return self._proved

    def step(self) -> bool:
        """One slice of work. True if it completes the proof."""
        for proved in self.steps or ():
            self._proved = proved
            return proved
        self.steps = None
        return False
