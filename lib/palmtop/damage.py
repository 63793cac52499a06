"""The parts of the canvas that the panel has yet to be sent: rectangles that never overlap."""

from micropython import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    Corners = tuple[int, int, int, int]  # left, top, right, bottom

_SLACK = const(300)  # pixels that take as long to send as one more rectangle does


def add(damage: "list[Corners]", left: int, top: int, right: int, bottom: int) -> "Corners":
    """Take in a rectangle. Returns one that is now wholly in the list."""
    index = len(damage)
    while index:
        index -= 1
        x1, y1, x2, y2 = damage[index]
        if left > x2 or x1 > right or top > y2 or y1 > bottom:
            continue
        # Cut off an end of the new one, if the other holds all of that end.
        if x1 <= left and right <= x2 and y1 <= top:
            if bottom <= y2 and top < y2:
                return damage[index]
            top = y2
        elif x1 <= left and right <= x2 and bottom <= y2:
            bottom = y1
        overlap = left < x2 and x1 < right and top < y2 and y1 < bottom
        both = min(left, x1), min(top, y1), max(right, x2), max(bottom, y2)
        apart = (right - left) * (bottom - top) + (x2 - x1) * (y2 - y1)
        if overlap or (both[2] - both[0]) * (both[3] - both[1]) <= apart + _SLACK:
            left, top, right, bottom = both
            del damage[index]
            index = len(damage)
    damage.append((left, top, right, bottom))
    return damage[-1]


def without(damage: "list[Corners]", left: int, top: int, right: int, bottom: int) -> None:
    """Take out a rectangle that is being sent anyway, if it lies wholly within one of the list."""
    for index, (x1, y1, x2, y2) in enumerate(damage):
        if x1 <= left < right <= x2 and y1 <= top < bottom <= y2:
            above, below = (x1, y1, x2, top), (x1, bottom, x2, y2)
            damage[index : index + 1] = (
                above,
                (x1, top, left, bottom),
                (right, top, x2, bottom),
                below,
            )
            return
