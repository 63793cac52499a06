"""Draws one card, in the style that suits the size of a game's cards and the screen."""

from micropython import const

from apps.table.layout import CLOSED, FACE_DOWN, GREY, LEGIBLE, MARKED, ROOMY, SLIM, STUB
from palmtop.canvas import ACCENT, INK, PAPER, SHADE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from apps.table.layout import Laid
    from apps.table.piles import Piles
    from palmtop.font import Font
    from palmtop.protocols import Rect

ART = __file__.rpartition("/")[0]

# The least width of each style.
WIDE = 29
_NARROW = const(19)
_TALL = const(30)  # the least height for the larger pip

_SUITS = const(13)  # where the suits begin among an index's glyphs
_CROSS = const(19)


def suit_colour(card: int) -> int:
    return INK if card & 3 == 3 else ACCENT + 1 + (card & 3)


class Faces:
    def __init__(self, table: "Piles") -> None:
        self._table, self._screen = table, table.screen
        self._w, self._h = w, _ = table.CARD
        self._fonts: dict[str, Font] = {}
        self._corner = 1 if w >= WIDE else 0
        self._faint = PAPER if table.ground == SHADE else SHADE  # for marks on the table
        # Each suit's glyph. Without colour, the red suits are told by being hollow.
        self.suits = b"\0\4\5\3" if table.screen.tinted else b"\0\1\2\3"
        # The index's font, and where its rank and its suit stand: from the left, and how wide.
        self._index = "index" if w >= _NARROW else "slim"
        if w >= WIDE:
            self._places = 2, 12, w - 11, 10
        elif w >= _NARROW:
            self._places = 1, 10, w - 9, 8
        else:
            self._places = (w - 13) // 2, 7, w // 2, 8

    def font(self, name: str) -> "Font":
        if name not in self._fonts:
            self._fonts[name] = self._screen.font(ART, name)
        return self._fonts[name]

    def card(self, laid: "Laid") -> None:
        """What shows of a card, over whatever is there."""
        screen, table = self._screen, self._table
        look, x, y, w, h = laid
        card, whole = look & 63, w == self._w and h == self._h
        if card == CLOSED:
            screen.stamp(self.font("narrow"), _CROSS, (x, y, w, h))
            return
        # On a colour screen, shade is the baize.
        face, ink, marked = PAPER, table.colour(card), ACCENT if screen.tinted else SHADE
        if look & GREY or (card == FACE_DOWN and not (whole and self._corner)):
            face, ink = marked, PAPER if screen.tinted else ink
        elif table.SHADED and not screen.tinted and card != FACE_DOWN and card & 3 in (0, 3):
            face = SHADE if h >= LEGIBLE else PAPER  # or a folded card would pass for a back
        # A covered card runs on under the next, just far enough to fill that one's corners.
        under = 1 + self._corner
        across, down = w + under * (w < self._w), h + under * (h < STUB and h < self._h)
        if self._corner:
            screen.box((x, y, across, down), self._corner, INK, face)
        else:  # the narrowest cards lie side by side, on bare table
            bare = self._w < SLIM and face == table.ground
            screen.square(x, y, across, down, None if bare else face)
        if card == FACE_DOWN:
            if whole:
                self._back(x, y, marked)
        elif self._w < SLIM:
            self.index("narrow", card, (x, y + 2, w, 11), (x, y + 14, w, 11), ink)
            if look & MARKED:
                screen.rule(x + 1, y + h, w - 2, 2, ACCENT)
        elif h >= LEGIBLE:
            rank_x, rank_w, suit_x, suit_w = self._places
            line = 8 if h < ROOMY else min(h + 1, 11 if self._corner else 10)
            rank = x + rank_x, y, rank_w, line
            suit = (x + suit_x, y, suit_w, line) if w == self._w else (rank[0], y + 9, rank_w, line)
            self.index("small" if h < ROOMY else self._index, card, rank, suit, ink)
            if look & MARKED:
                return
            if whole and face != ACCENT:  # which no suit's colour can be painted on
                table.paint_face(card, x, y)
            elif h >= STUB and w == self._w:
                self.pip(card, x, y, h, ink)

    def index(self, name: str, card: int, rank: "Rect", suit: "Rect", colour: int) -> None:
        font = self.font(name)
        self._screen.stamp(font, card >> 2, rank, colour)
        self._screen.stamp(font, _SUITS + self.suits[card & 3], suit, colour)

    def _back(self, x: int, y: int, colour: int) -> None:
        screen, inside = self._screen, (x + 2, y + 2, self._w - 4, self._h - 4)
        if self._corner:
            screen.picture(ART, "back", x + 2, y + 2, screen.tinted)
        else:
            screen.box(inside, 0, PAPER if screen.tinted else INK, colour, 1, True)

    def pip(self, card: int, x: int, y: int, h: int, colour: int) -> None:
        """The large suit, on a card of which `h` shows."""
        pips = self.font("pips" if h >= _TALL and self._w >= _NARROW else "narrow-pips")
        box = x, y + 8, self._w, h - 8
        self._screen.stamp(pips, self.suits[card & 3], box, colour)

    def empty(self, x: int, y: int, rank: int = -1) -> None:
        """A place for a card, and the rank that it takes, if it has one."""
        ground = self._table.ground
        inset = 2 if self._w < SLIM else 0  # such cards share their borders
        box = x + inset, y + inset, self._w - 2 * inset, self._h - 2 * inset
        self._screen.box(box, 1 if inset or self._corner else 0, self._faint, ground, 1, True)
        if rank >= 0:
            self._screen.stamp(self.font(self._index), rank, box)
