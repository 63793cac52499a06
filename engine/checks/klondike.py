"""Whether a position of Klondike could have come about."""

from engine import klondike as rules
from engine.checks.columns import in_order
from engine.columns import WHERE, fits


def possible(position: bytearray) -> bool:
    cards = rules.stock(position)
    for column in range(7):
        pile, hidden = rules.pile(position, column), position[rules.HIDDEN + column]
        if hidden > min(column, max(0, len(pile) - 1)):
            return False
        cards += pile[:hidden]
        for place in range(hidden + 1, len(pile)):
            if not fits(pile[place], pile[place - 1]):
                return False
    return (
        len(position) == rules.HIDDEN + 7
        and position[rules.WASTE] + position[rules.STOCK] <= 24
        and position[rules.PACKET] in (1, 3)
        and position[rules.SCORING] < 3
        and position[rules.PASSES] <= 3
        and rules.score(position) <= rules.TOP_SCORE
        and sum(position[: rules.STOCK + 1]) == 52
        and all(position[WHERE + card] == rules.STOCK for card in cards)
        and in_order(position, 12, cards)
    )
