"""The win: the cards that went home spout from the foot of the table, to the left and the right."""

from micropython import const

from apps.table.celebration import Celebration

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

_GRAVITY = const(3)
# Each pair of jets, in units a frame: across, and upwards.
_JETS = ((8, 15), (6, 20), (4, 24), (2, 26))


class Fountain(Celebration):
    def frames(self) -> "Iterator[int]":
        table = self.table
        w, h = table.CARD
        cards = table.game.position[-table.game.score() :]
        self.screen.fill(0, 15, 160, 145, table.ground)
        for across, up in _JETS:
            out, y = 0, 160 - h
            while y <= 160 - h and out < 80 + w:
                for x in (80 - w // 2 - out, 80 - w // 2 + out):
                    table.paint_card(cards[-1], x, y)
                    cards = cards[-1:] + cards[:-1]
                out, y, up = out + across, y - up, up - _GRAVITY
                yield 40
        yield 600
