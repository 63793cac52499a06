"""Whether a position of 4 Column could have come about."""

from engine import four_column as rules
from engine.checks import distinct


def possible(position: bytearray) -> bool:
    stock = position[rules.STOCK]
    cards = position[rules.DECK : rules.DECK + stock]
    for column in range(4):
        cards += rules.pile(position, column)
    return (
        len(position) == rules.DECK + 52
        and not stock & 3
        and max(position[:4]) + stock // 4 <= 13
        and distinct(cards, len(cards))
        and sorted(cards)[:4] == [0, 1, 2, 3]
    )
