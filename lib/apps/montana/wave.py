"""The win: two waves run along the finished rows, and turn each card over to show its suit."""

from micropython import const

from apps.table.celebration import Celebration
from apps.table.view import ART
from palmtop.canvas import ACCENT, INK, PAPER

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

_WIDTH = const(3)  # of a wave, in cards


class Wave(Celebration):
    def frames(self) -> "Iterator[int]":
        table, screen = self.table, self.screen
        glyphs = screen.font(ART, "narrow")
        for frame in range(2 * (15 + _WIDTH)):
            for row in range(4):
                crest = frame % (15 + _WIDTH) - row
                if 0 <= crest < 12:
                    spot = 13 * row + crest
                    box = table.card_box(spot)
                    screen.box(box, 0, INK, ACCENT)
                    screen.stamp(glyphs, 13 + (table.shown[spot] & 3), box, PAPER)
                if 0 <= crest - _WIDTH < 12:
                    spot = 13 * row + crest - _WIDTH
                    table.paint_card(table.shown[spot], *table.card_box(spot)[:2])
            yield 60
