"""Four Kings' notation."""

from engine.cards import RANKS, card_name
from engine.four_kings import DRAW, HELD, LIFT, NOTHING, PLACE, STOCK, pile, rank_at

MOVE_FORMS = "d, t2, b4 or b1t3"


def move_names() -> dict[int, str]:
    names = {DRAW: "d"}
    for index in range(4):
        names[PLACE + index] = f"t{index + 1}"
        names[PLACE + 4 + index] = f"b{index + 1}"
        for target in range(4):
            names[LIFT + 4 * index + target] = f"b{index + 1}t{target + 1}"
    return names


def describe(position: bytearray) -> dict[str, object]:
    return {
        "piles": [pile(position, index) for index in range(8)],
        "stock": position[STOCK],
        "held": None if position[HELD] == NOTHING else card_name(position[HELD]),
    }


def dealing_order(cards: list[int]) -> list[int]:
    """The rules start each top pile with the card of its rank that is dealt last."""
    if [card >> 2 for card in cards[:4]] != [0, 1, 2, 3]:
        raise ValueError("Four Kings' cards begin with the four starters: an A, 2, 3 and 4")
    return cards[4:] + cards[:4]


def layout(piles: list[list[str]]) -> list[str]:
    lines = []
    for index, cards in enumerate(piles):
        line = "tb"[index >> 2] + f"{index % 4 + 1}  " + (" ".join(cards) or "--")
        if index < 4 and len(cards) < 13:
            line += f"  (next {RANKS[rank_at(index, len(cards))]})"
        lines.append(line)
    return lines
