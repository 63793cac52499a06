"""4 Column's notation."""

from engine.four_column import DEAL, REMOVE, SHIFT, STOCK, pile
from engine.notation.columns import side_by_side

MOVE_FORMS = "d, r2 or m13"

layout = side_by_side


def move_names() -> dict[int, str]:
    names = {DEAL: "d"}
    for source in range(4):
        names[REMOVE + source] = f"r{source + 1}"
        for target in range(4):
            if target != source:
                names[SHIFT + 4 * source + target] = f"m{source + 1}{target + 1}"
    return names


def describe(position: bytearray) -> dict[str, object]:
    return {"piles": [pile(position, column) for column in range(4)], "stock": position[STOCK]}
