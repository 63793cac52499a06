"""FreeCell's notation."""

from engine.cards import card_name
from engine.columns import CELLS, pile
from engine.notation.columns import card_moves, side_by_side, tops

MOVE_FORMS = "5H@3, 5H@home or 5H@cell"


def move_names() -> dict[int, str]:
    names = card_moves(8)
    for card in range(52):
        names[card + 64 * CELLS] = card_name(card) + "@cell"
    return names


def describe(position: bytearray) -> dict[str, object]:
    return {"piles": [pile(position, index) for index in range(16)]}


def layout(piles: list[list[str]]) -> list[str]:
    return ["Home   " + tops(piles[8:12]), "Cells  " + tops(piles[12:]), ""] + side_by_side(
        piles[:8]
    )
