"""What floats above a table: the cards that are carried, and the copies that light others."""

from micropython import const

from apps.table.layout import FACE_DOWN, GREY, STUB, Laid
from hardware.clock import now, since

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator

    from displayio import Bitmap

    from apps.table.piles import Piles
    from palmtop.canvas import Box
    from palmtop.screen import Layer

_MOST_CARRIED = const(6)  # a longer run shows its first cards and its last
_FLASH_MS = const(110)


class Air:
    def __init__(self, table: "Piles") -> None:
        self._table, self._screen = table, table.screen
        self._card = table.screen.blank(table.CARD)  # every whole card flies on this
        self.carried: list[Layer] = []  # a layer for each card, which so keeps its own colour
        self.x = self.y = 0  # of the first of them
        self._lit: list[Layer] = []

    def pause(self, ms: int) -> "Iterator[None]":
        start = now()
        while since(start) < ms and not self._table.shell.hurry:
            yield

    def carry(self, cards: bytes, x: int, y: int) -> None:
        """Put cards in the air, or move those that are there."""
        table, screen = self._table, self._screen
        (w, h), step = table.CARD, table.STEP
        if not self.carried:
            for card in cards[:-1][: _MOST_CARRIED - 1]:
                self._lift(Laid(card, 0, 0, w, step), screen.blank((w, step + 1)))
            self._lift(Laid(cards[-1], 0, 0, w, h), self._card)
        self.x, self.y = x, y
        y = min(y, 160 - h - step * (len(self.carried) - 1))
        for layer in self.carried:
            screen.place(layer, x, y)
            y += step

    def _lift(self, laid: "Laid", art: "Bitmap") -> None:
        table = self._table
        colour = table.colour(laid.card & 63)
        self.carried.append(self._screen.sprite(art, colour, table.faces.card, laid, table.ground))

    def let_go(self) -> None:
        while self.carried:
            self._screen.drop(self.carried.pop(0))

    def fly(self, cards: bytes, start: "Laid", end: "Laid", ms: int) -> "Iterator[None]":
        """From `start`, or from where they are carried. They set off briskly, and slow to land."""
        x, y = end.x, end.y
        across, down = (self.x - x, self.y - y) if self.carried else (start.x - x, start.y - y)
        began = now()
        while since(began) < ms and not self._table.shell.hurry:
            left = (32 - 32 * since(began) // ms) ** 2
            self.carry(cards, x + (across * left >> 10), y + (down * left >> 10))
            yield
        self.let_go()

    def light(self, boxes: "Iterable[Box]" = ()) -> None:
        """Light the insides of these boxes, and no others. Do it after painting."""
        screen = self._screen
        while self._lit:
            screen.drop(self._lit.pop())
        width, height = self._table.CARD
        for x, y, w, h in boxes:
            if w > 2 and h:
                right = x + w if w < width else 0
                bottom = y + h if w <= width and h < min(height, STUB) else 0
                glow = screen.glow(self._coloured(x + 1, y)) if screen.tinted else None
                self._lit.append(screen.invert((x + 1, y + 1, w - 2, h - 2), right, bottom, glow))

    def _coloured(self, x: int, y: int) -> bool:
        """Whether the card there is a back or a grey card, which have the accent colour."""
        layout = self._table.layout
        spot = layout.spot_at(x, y)
        if spot is None or not layout.shown[spot]:
            return False
        card = layout.shown[spot][-layout.count_at(spot, y)]
        return card == FACE_DOWN or bool(card & GREY)

    def flash(self, boxes: "list[Box]") -> "Iterator[None]":
        for phase in range(5):
            self.light(() if phase & 1 or self._table.shell.hurry else boxes)
            yield from self.pause(_FLASH_MS)
        self.light()
