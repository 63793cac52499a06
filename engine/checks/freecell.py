"""Whether a position of FreeCell could have come about."""

from engine.checks.columns import in_order
from engine.columns import CELLS, SIZE


def possible(position: bytearray) -> bool:
    return (
        len(position) == SIZE
        and max(position[CELLS : CELLS + 4]) <= 1
        and in_order(position, 16, bytearray())
    )
