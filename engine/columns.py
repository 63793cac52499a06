"""What Klondike and FreeCell share: columns built down in alternating colours, and four homes.

Piles 0 to 7 are columns, HOME + suit is a foundation, and CELLS + n is a free cell. A position
holds the 16 heights, the pile that each card is in, and the places of each pile, buried card
first. A move is `card + 64 * pile`: that card, and all on it, go to that pile.
"""

from engine.const import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

HOME = const(8)
WHERE = const(16)  # + card
CELLS = const(12)
STARTS = (68, 87, 106, 125, 144, 163, 182, 201, 225, 238, 251, 264, 277, 278, 279, 280)
SIZE = const(281)


def pile(position: bytearray, index: int) -> bytearray:
    return position[STARTS[index] : STARTS[index] + position[index]]


def top(position: bytearray, index: int) -> int:
    """A pile's top card; -1 where there is none."""
    return position[STARTS[index] + position[index] - 1] if position[index] else -1


def fits(card: int, under: int) -> bool:
    """Whether `card` is one rank below `under`, and of the other colour."""
    return 0 < (under - 4) ^ card < 3


def accepts(position: bytearray, card: int, target: int) -> bool:
    """Whether a foundation, or a column with cards in it, takes this card next."""
    if target < HOME:
        return fits(card, top(position, target))
    return target == HOME + (card & 3) and card >> 2 == position[target]


def push(position: bytearray, index: int, card: int) -> None:
    position[STARTS[index] + position[index]] = card
    position[index] += 1
    position[WHERE + card] = index


def carry(position: bytearray, card: int, target: int) -> None:
    """Move a card, and the run on it. The places left are cleared, so equal tables are equal."""
    source = position[WHERE + card]
    end = STARTS[source] + position[source]
    count = (card >> 2) - (position[end - 1] >> 2) + 1
    position[source] -= count
    for place in range(end - count, end):
        push(position, target, position[place])
        position[place] = 0


def going_home(position: bytearray, sources: "Sequence[int]", for_good: bool) -> "int | None":
    """A move home for the top card of one of these piles, if no column can need that card.

    None can once the other colour is within two ranks of it and its own within three. Where
    cards go home for good, it is also enough that the other colour is within one.
    """
    for source in sources:
        card = top(position, source)
        rank = card >> 2
        suit = card & 3
        if rank == position[HOME + suit]:
            gap = rank + 1 - min(position[HOME + (suit ^ 1)], position[HOME + (suit ^ 2)])
            if (for_good and gap <= 1) or (gap <= 2 and position[HOME + (suit ^ 3)] >= rank - 2):
                return card + 64 * (HOME + suit)
    return None


def finishing_move(position: bytearray, sources: "Sequence[int]") -> "int | None":
    """The next move home from these piles, if such moves alone would win."""
    heights = position[:WHERE]
    first, before = None, -1
    while score(heights) > before:
        before = score(heights)
        for source in sources:
            while heights[source]:
                card = position[STARTS[source] + heights[source] - 1]
                home = HOME + (card & 3)
                if card >> 2 != heights[home]:
                    break
                heights[source] -= 1
                heights[home] += 1
                first = first or card + 64 * home
    return first if wins(heights) else None


def score(position: bytearray) -> int:
    return position[HOME] + position[HOME + 1] + position[HOME + 2] + position[HOME + 3]


def wins(position: bytearray) -> int:
    return score(position) // 52
