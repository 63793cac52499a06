"""The win: the court cards leap from their homes and bounce away, each leaving a trail."""

from micropython import const

from apps.table.celebration import Celebration

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

_HOMES = const(2)  # the first home's spot
_GROUND = const(136)
_GRAVITY = const(2)
# Across, in units a frame, for the jacks, the queens and the kings of each suit.
_SPEEDS = (3, -4, -5, -6, -3, 4, -3, -4, -2, 2, -7, -5)


class Cascade(Celebration):
    def frames(self) -> "Iterator[int]":
        table = self.table
        for card in range(51, 39, -1):
            _, x, y, _ = table.PILES[_HOMES + (card & 3)]
            table.paint_card(card - 4, x, y)
            across, down = _SPEEDS[card - 40] * 2, card % 3 * 2
            while -table.CARD[0] < x < 160:
                down += _GRAVITY * 2
                x, y = x + across, y + down
                if y > _GROUND:
                    y, down = _GROUND, -down * 3 // 4
                table.paint_card(card, x, y)
                yield 25
        yield 400
