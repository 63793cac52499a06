"""What the checks of Klondike and FreeCell share."""

from engine.checks import distinct
from engine.columns import HOME, WHERE, pile, top


def in_order(position: bytearray, piles: int, cards: bytearray) -> bool:
    """Each card is in one place, no column can outgrow its 19, and the foundations are in order."""
    hidden = list(cards)
    for index in range(piles):
        for place, card in enumerate(pile(position, index)):
            if HOME <= index < HOME + 4 and card != 4 * place + index - HOME:
                return False
            if card not in hidden:
                cards.append(card)
                if position[WHERE + card] != index:
                    return False
    for column in range(7 if piles < 16 else 8):
        if position[column] + (top(position, column) >> 2) > 19:
            return False
    return distinct(cards, 52)
