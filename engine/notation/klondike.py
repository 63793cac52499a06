"""Klondike's notation."""

from engine.columns import HOME, pile
from engine.klondike import DRAW, HIDDEN, PASSES, STOCK, WASTE
from engine.notation.columns import card_moves, side_by_side, tops

MOVE_FORMS = "5H@3, 5H@home or d"


def move_names() -> dict[int, str]:
    names = card_moves(7)
    names[DRAW] = "d"
    return names


def describe(position: bytearray) -> dict[str, object]:
    piles: list[object] = []
    for column in range(7):
        hidden = position[HIDDEN + column]
        piles.append(["??"] * hidden + list(pile(position, column)[hidden:]))
    piles += [pile(position, index) for index in (HOME, HOME + 1, HOME + 2, HOME + 3, WASTE)]
    facts = {"piles": piles, "stock": position[STOCK]}
    if position[PASSES]:
        facts["redeals"] = position[PASSES] - 1
    return facts


def layout(piles: list[list[str]]) -> list[str]:
    waste = " ".join(piles[11][-3:]) or "--"
    return ["Home   " + tops(piles[7:11]), "Waste  " + waste, ""] + side_by_side(piles[:7])
