"""The win: two waves run along the finished rows, and turn each card over to show its suit."""

from micropython import const

from apps.table.celebration import Celebration
from apps.table.layout import CLOSED, GREY
from engine.montana import HAND, wins
from palmtop.canvas import ACCENT, INK, PAPER

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from palmtop.shell import Shell

_WIDTH = const(3)  # of a wave, in cards


class Wave(Celebration):
    def __init__(self, shell: "Shell", just_won: bool) -> None:
        super().__init__(shell, just_won)
        table = self.table
        self._suits = [table.layout.shown[first][0] & 3 for first in range(0, 52, 13)]
        for spot in range(52):  # each row is now one run
            card = 4 * (spot % 13 + 1) + self._suits[spot // 13]
            table.view.show(spot, bytes((card | GREY if card < 52 else CLOSED,)))
        # The game's own score counts cards of the next hand already.
        table.view.counts = HAND * wins(table.game.position), table.view.counts[1]
        table.repaint(table.COUNTERS[0])

    def frames(self) -> "Iterator[int]":
        table, screen, suits = self.table, self.screen, self._suits
        glyphs, shown = table.faces.font("narrow"), table.layout.shown
        for frame in range(2 * (15 + _WIDTH)):
            for row in range(4):
                crest = frame % (15 + _WIDTH) - row
                if 0 <= crest < 12:
                    place = table.layout.piles[13 * row + crest]
                    box = place.x, place.y, place.w, place.h
                    ink = table.colour(suits[row]) if screen.tinted else PAPER
                    screen.box(box, 0, INK, PAPER if screen.tinted else ACCENT)
                    screen.stamp(glyphs, 13 + table.faces.suits[suits[row]], box, ink)
                if 0 <= crest - _WIDTH < 12:
                    spot = 13 * row + crest - _WIDTH
                    place = table.layout.piles[spot]
                    table.paint_card(shown[spot][0], place.x, place.y)
            yield 60
