"""The win: the four aces come down into a row, and then take turns to jump for joy."""

from micropython import const

from apps.table.celebration import Celebration
from engine.four_column import pile

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

_ROW = const(92)
_FRAMES = const(8)


class Aces(Celebration):
    def frames(self) -> "Iterator[int]":
        table, screen = self.table, self.screen
        for column in range(4):
            cards = bytes(pile(table.game.position, column))
            while cards:
                ace, x, y, _, _ = table.layout.lead(column + 1, cards)
                cards = cards[:-1]
                table.show(column + 1, cards)
                yield from self._jump(ace, x, y, 0)
        screen.text("Aces up!", 37, 133, True, centre=122)
        for ace in (0, 1, 2, 3, 2, 1, 0):
            screen.fill(37 + 31 * ace, _ROW, 30, 35, table.ground)
            yield from self._jump(ace, 37 + 31 * ace, _ROW, 36)
        yield 300

    def _jump(self, ace: int, x: int, y: int, height: int) -> "Iterator[int]":
        """From x, y to the ace's place in the row."""
        table, end = self.table, 37 + 31 * ace
        for frame in range(1, _FRAMES):
            rise = 4 * height * frame * (_FRAMES - frame) // _FRAMES**2
            across, down = (end - x) * frame // _FRAMES, (_ROW - y) * frame // _FRAMES
            table.carry(ace, x + across, y + down - rise)
            yield 30
        table.let_go()
        table.paint_card(ace, end, _ROW)
