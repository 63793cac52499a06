"""What the notations of games with columns share."""

from engine.cards import card_name
from engine.columns import HOME


def card_moves(columns: int) -> dict[int, str]:
    """`5H@3` and `5H@home`."""
    names = {}
    for card in range(52):
        names[card + 64 * (HOME + (card & 3))] = card_name(card) + "@home"
        for column in range(columns):
            names[card + 64 * column] = f"{card_name(card)}@{column + 1}"
    return names


def tops(piles: list[list[str]]) -> str:
    return " ".join(pile[-1] if pile else "--" for pile in piles)


def side_by_side(piles: list[list[str]]) -> list[str]:
    """Numbered columns, hanging down."""
    piles = [[f" {number}"] + (pile or ["--"]) for number, pile in enumerate(piles, 1)]
    return [
        "  ".join(pile[row] if row < len(pile) else "  " for pile in piles)
        for row in range(max(map(len, piles)))
    ]
