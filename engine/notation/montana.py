"""Montana's notation."""

from engine.cards import card_name
from engine.montana import REDEAL, REDEALS

MOVE_FORMS = "5H, 2H@3 or d"


def move_names() -> dict[int, str]:
    names = {card: card_name(card) for card in range(8, 52)}
    names[REDEAL] = "d"
    for two in range(4, 8):
        for row in range(4):
            names[two + 64 * row] = f"{card_name(two)}@{row + 1}"
    return names


def describe(position: bytearray) -> dict[str, object]:
    places = [card or "--" for card in position[:52]]
    rows = [places[start : start + 13] for start in range(0, 52, 13)]
    return {"piles": rows, "redeals": position[REDEALS]}
