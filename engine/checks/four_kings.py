"""Whether a position of Four Kings could have come about."""

from engine import four_kings as rules
from engine.checks import distinct


def possible(position: bytearray) -> bool:
    cards = position[rules.DECK : rules.DECK + position[rules.STOCK]]
    if position[rules.HELD] != rules.NOTHING:
        cards.append(position[rules.HELD])
    for index in range(8):
        pile = rules.pile(position, index)
        cards += pile
        for place in range(len(pile) if index < 4 else 0):
            if pile[place] >> 2 != rules.rank_at(index, place):
                return False
    return (
        len(position) == rules.DECK + 48
        and 0 < min(position[:4]) <= max(position[:4]) <= 13
        and position[rules.STOCK] <= 48
        and distinct(cards, 52)
    )
