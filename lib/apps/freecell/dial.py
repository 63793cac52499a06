"""The win: thirteen cards fly out to make a clock's dial, and then the suits sweep round it."""

from math import cos, pi, sin

from micropython import const

from apps.table.celebration import Celebration

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

_HOMES = const(4)  # the first home's spot
_FRAMES = const(5)


def _place(rank: int) -> tuple[int, int]:
    """The ace is at one o'clock, the queen at twelve, and the king in the middle."""
    angle, radius = (rank + 1) * pi / 6, rank < 12
    return 72 + round(62 * sin(angle)) * radius, 89 - round(46 * cos(angle)) * radius


class Dial(Celebration):
    def frames(self) -> "Iterator[int]":
        table = self.table
        self.screen.fill(0, 42, 160, 118, table.ground)
        for rank in range(13):
            card = 4 * rank + rank % 4
            _, x, y, _ = table.PILES[_HOMES + rank % 4]
            across, down = _place(rank)
            for frame in range(1, _FRAMES):
                table.carry(
                    card, x + (across - x) * frame // _FRAMES, y + (down - y) * frame // _FRAMES
                )
                yield 25
            table.let_go()
            table.paint_card(card, across, down)
        for suit in (3, 2):
            for rank in range(13):
                table.paint_card(4 * rank + suit, *_place(rank))
                yield 60
        yield 400
