"""The win: the kings and queens leap from their homes and bounce away, each leaving a trail."""

from micropython import const

from apps.table.celebration import Celebration

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

_HOMES = const(2)  # the first home's spot
_GROUND = const(130)
_GRAVITY = const(3)
# Across, in units a frame, for the queen and then the king of each suit.
_SPEEDS = (5, -5, 3, -8, -4, 4, -5, -6)


class Cascade(Celebration):
    def frames(self) -> "Iterator[int]":
        table = self.table
        for card in range(51, 43, -1):
            _, x, y, _ = table.PILES[_HOMES + (card & 3)]
            table.paint_card(card - 4, x, y)
            across, down = _SPEEDS[card - 44], card % 3
            while -table.CARD[0] < x < 160:
                down += _GRAVITY
                x, y = x + across, y + down
                if y > _GROUND:
                    y, down = _GROUND, -down * 3 // 4
                table.paint_card(card, x, y)
                yield 20
        yield 400
