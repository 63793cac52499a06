"""Draws one card, in the style that suits the width of a game's cards."""

from micropython import const

from apps.table.layout import CLOSED, FACE_DOWN, GREY, LEGIBLE, ROOMY, STUB, TABBED
from palmtop.canvas import ACCENT, INK, PAPER, SHADE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from apps.table.layout import Laid
    from apps.table.piles import Piles
    from palmtop.font import Font
    from palmtop.protocols import Rect

ART = __file__.rpartition("/")[0]

# The least width of each style. A card narrower than SLIM has its suit below its rank.
_WIDE = const(29)
_NARROW = const(19)
SLIM = const(15)

_SUITS = const(13)  # where the suits begin among an index's glyphs
_CROSS = const(17)
_ACE = const(4)  # among the narrow pips


def suit_colour(card: int) -> int:
    return INK if card & 3 == 3 else ACCENT + 1 + (card & 3)


class Faces:
    def __init__(self, table: "Piles", shaded: bool) -> None:
        self._table, self._screen, self._shaded = table, table.screen, shaded
        self._w, self._h = w, _ = table.CARD
        self._fonts: dict[str, Font] = {}
        self._corner = 2 if w >= _WIDE else 0
        # The index's font, and where its rank and its suit stand: from the left, and how wide.
        self._index = "index" if w >= _NARROW else "slim"
        if w >= _WIDE:
            self._places = 2, 12, w - 11, 10
        elif w >= _NARROW:
            self._places = 1, 10, w - 9, 8
        else:
            self._places = 1, 7, w - 8, 8

    def font(self, name: str) -> "Font":
        if name not in self._fonts:
            self._fonts[name] = self._screen.font(ART, name)
        return self._fonts[name]

    def card(self, laid: "Laid") -> None:
        """What shows of a card, over whatever is there."""
        screen = self._screen
        look, x, y, w, h = laid
        card, whole = look & 63, w == self._w and h == self._h
        if card == CLOSED:
            screen.stamp(self.font("narrow"), _CROSS, (x, y, w, h), SHADE)
            return
        grey = look & GREY or (self._shaded and card & 3 in (0, 3))  # clubs and spades
        if card == FACE_DOWN:
            grey = not whole
        # A covered card runs on under the next, just far enough to fill that one's corners.
        under, face = 1 + 2 * self._corner, SHADE if grey else PAPER
        across, down = w + under * (w < self._w), h + under * (h < STUB)
        if self._corner:
            screen.box((x, y, across, down), self._corner, INK, face)
        else:  # the narrowest cards lie side by side, on bare table
            screen.square(x, y, across, down, face if grey or self._w >= SLIM else None)
        if look & TABBED:
            screen.rule(x + 1, y + h, w - 2, 2, ACCENT)
        if card == FACE_DOWN:
            if whole:
                self._back(x, y)
        elif self._w < SLIM:
            self.index("narrow", card, (x, y + 2, w, 11), (x, y + 14, w, 11))
        elif h >= LEGIBLE:
            rank_x, rank_w, suit_x, suit_w = self._places
            line = 8 if h < ROOMY else min(h + 1, 11 if self._corner else 10)
            rank = x + rank_x, y, rank_w, line
            suit = (x + suit_x, y, suit_w, line) if w == self._w else (rank[0], y + 9, rank_w, line)
            self.index("small" if h < ROOMY else self._index, card, rank, suit)
            if whole:
                self._table.paint_face(card, x, y)

    def index(self, name: str, card: int, rank: "Rect", suit: "Rect") -> None:
        font, colour = self.font(name), self._table.colour(card)
        self._screen.stamp(font, card >> 2, rank, colour)
        self._screen.stamp(font, _SUITS + (card & 3), suit, colour)

    def _back(self, x: int, y: int) -> None:
        if self._w >= _WIDE:
            self._screen.picture(ART, "back", x + 2, y + 2)
        elif self._w >= _NARROW:
            self._screen.picture(ART, "narrow-back", x + (self._w - 15) // 2, y + 2)
        else:
            self._screen.box((x + 2, y + 2, self._w - 4, self._h - 4), 0, ACCENT, SHADE)

    def pip(self, card: int, x: int, y: int) -> None:
        pips = self.font("pips" if self._corner else "narrow-pips")
        box = x, y + 8, self._w, self._h - 8
        self._screen.stamp(pips, card & 3, box, self._table.colour(card))

    def empty(self, x: int, y: int, home: bool) -> None:
        inset = 2 if self._w < SLIM else 0  # such cards share their borders
        box = x + inset, y + inset, self._w - 2 * inset, self._h - 2 * inset
        self._screen.box(box, 1 if inset or self._corner else 0, SHADE, filled=True)
        if home:
            self._screen.stamp(self.font("narrow-pips"), _ACE, box, SHADE)
