"""Keeps a table painted: its piles and counters, and the notice beside its title."""

from micropython import const

from apps.table.faces import WIDE
from apps.table.layout import CLOSED, FACE_DOWN, SLIM, bounds
from hardware.clock import now, since
from palmtop.canvas import ACCENT, INK, PAPER, SHADE, Box, overlap

TYPE_CHECKING = False
if TYPE_CHECKING:
    from apps.table.piles import Piles
    from palmtop.protocols import Rect

_REFUSAL_MS = const(2500)
_MANY = const(12)
_WIDE_COUNTER = const(40)  # one that is narrower is centred


def card_text(card: int) -> str:
    """A card as a notice names it: "10♥"."""
    return ("A23456789TJQK"[card >> 2 & 15] + "♣♦♥♠"[card & 3]).replace("T", "10")


class View:
    """A repaint draws all that touches the change, back to front."""

    looked = False  # at the game, which cannot answer before its table has been made

    def __init__(self, table: "Piles") -> None:
        self._table, self._screen, self._layout = table, table.screen, table.layout

    def look(self, spot: int) -> bytes:
        """A game may answer with a list, which a board's bytearray does not take."""
        return bytes(self._table.look(spot))

    def look_afresh(self) -> None:
        self._layout.note(map(self.look, range(len(self._layout.piles))))
        self.counts, self.looked = tuple(self._table.counts()), True

    def paint(self, box: "Rect") -> None:
        """Draw on bare table whatever reaches into a box."""
        table, layout, screen = self._table, self._layout, self._screen
        left, top, w, h = box
        right, bottom = left + w, top + h
        top -= 3  # a card's corners and its tab reach below it
        spots = [
            spot
            for spot, (_, x, y, w, h, _) in enumerate(layout.piles)
            if y < bottom and x < right and top < y + h and left < x + w
        ]
        for spot in spots:
            if not layout.shown[spot]:
                table.paint_empty(spot, layout.piles[spot].x, layout.piles[spot].y)
        for spot in spots:
            if len(spots) > 3:
                table.shell.listen()
            for laid in layout.fan(spot, layout.shown[spot]):
                if laid.h and laid.y < bottom and top < laid.y + laid.h:
                    table.faces.card(laid)
        for (x, y, w, h), count in zip(table.COUNTERS, self.counts):
            if y <= bottom and x <= right and top < y + h and left <= x + w:
                ink = INK
                for spot in spots:
                    if overlap(layout.piles[spot], Box(x, y + 1, w, h - 2)) and layout.shown[spot]:
                        if layout.card[0] >= WIDE or layout.shown[spot][-1] != FACE_DOWN:
                            screen.box((x - 1, y - 1, w + 2, h + 3), 2)  # a plate
                        else:  # a plain back has the count printed on it
                            screen.fill(x, y, w, h, ACCENT if screen.tinted else SHADE)
                            ink = PAPER if screen.tinted else INK
                screen.text(str(count), x, y, True, ink, w if w < _WIDE_COUNTER else 0)

    def _repaint(self, damage: Box, covered: bool = False) -> None:
        # The screen's colours lie in cells of two units, each of which must be painted whole.
        x, y = damage.x & ~1, damage.y & ~1
        cells = (x, y, damage.x + damage.w + 1 - x & ~1, damage.y + damage.h + 1 - y & ~1)
        self._screen.clip(cells)
        if not covered:
            self._screen.fill(damage.x, damage.y, damage.w, damage.h, self._table.ground)
        self.paint(cells)
        self._screen.clip()

    def show(self, spot: int, cards: bytes) -> None:
        """Paint a pile with this look, from the first card that differs."""
        layout, shown = self._layout, self._layout.shown[spot]
        if shown != cards:
            old = layout.fan(spot, shown) or [layout.lead(spot, b"")]
            shown[:] = cards
            new = layout.fan(spot, cards) or [layout.lead(spot, b"")]
            while old[1:] and new[1:] and old[0] == new[0]:
                del old[0], new[0]
            was, now = bounds(old), bounds(new)
            # One card in the place of another hides it whole, unless it is of the narrowest kind.
            swapped = was == now and len(old) == len(new) == 1 and now.w >= SLIM
            covered = swapped and CLOSED not in (old[0].card, new[0].card)
            self._repaint(Box(now.x, now.y, max(was.w, now.w), max(was.h, now.h)), covered)

    def update(self) -> None:
        table, layout, before = self._table, self._layout, self.counts
        # Only their numbers are kept, as the looks of a whole table would take much heap.
        changed = bytes(at for at, look in enumerate(layout.shown) if look != self.look(at))
        if len(changed) > _MANY:  # as for a new deal: one painting is then quicker
            self.look_afresh()
            table.repaint((0, 15, 160, 145))
            return
        self.counts = tuple(table.counts())
        for spot in changed:
            self.show(spot, self.look(spot))
        for (x, y, w, h), old, new in zip(table.COUNTERS, before, self.counts):
            if old != new:
                self._repaint(Box(x, y + 1, w, h - 1))


class Notice:
    _right = 159

    def __init__(self, table: "Piles") -> None:
        self._table = table
        self.text = table.standing_notice()
        self._left = 0  # of what has been painted
        self._refused_at: int | None = None

    def paint(self) -> None:
        """It takes the title's place if there is not room for both. `LOST` is also a button."""
        table, screen, text = self._table, self._table.screen, self.text
        width = screen.width(text)
        x = self._left = self._right - width
        if text == table.LOST:
            x -= 2
            self._left = x - 3
        if self._left < screen.width(table.TITLE, True) + 7:
            self._left = 0
            screen.fill(0, 0, 160, 13)
        if text == table.LOST:
            screen.box((x - 3, 0, width + 6, 13), 3)
            table.control(text, (x - 2, 1, width + 4, 11), (table.offer_undo,))
        screen.text(text, x, 1)

    def show(self, text: str, refusal: bool = False) -> None:
        self._refused_at = now() if refusal else None
        if text != self.text:
            self.text = text
            self._repaint()

    def _repaint(self) -> None:
        table, screen = self._table, self._table.screen
        table.controls = [control for control in table.controls if control.name != table.LOST]
        screen.clip((self._left, 0, 160 - self._left, 13))
        table.title(table.TITLE)
        screen.clip()
        self.paint()
        screen.refresh()

    def lasting(self) -> str:
        """A refusal must not hide for good what the position calls for."""
        return (self._refused_at is not None and self._table.standing_notice()) or self.text

    def tick(self) -> None:
        if self._refused_at is not None and since(self._refused_at) > _REFUSAL_MS:
            self.show(self.lasting())
