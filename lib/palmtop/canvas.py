"""Painting in Palm units. This is the one place that turns them into pixels.

The screen is a single Bitmap of four values: paper, ink, shade and colour. On a colour screen
the last is see-through, and a coarse layer of tints beneath says which colour shows. That gives
seven colours for the memory of four.
"""

import struct
from collections import namedtuple

from bitmaptools import blit, fill_region, readinto
from displayio import Bitmap
from micropython import const

from palmtop import damage
from palmtop.font import Font

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from typing import BinaryIO, NamedTuple

    from palmtop.damage import Corners
    from palmtop.protocols import Placed, Rect

    class Box(NamedTuple):
        x: int
        y: int
        w: int
        h: int
else:
    Box = namedtuple("Box", "x y w h")

PAPER = const(0)
INK = const(1)
SHADE = const(2)
ACCENT = const(3)  # and the three suit colours after it

WHOLE = Box(0, 0, 160, 160)
HERE = __file__.rpartition("/")[0]

# For a screen reader, such as the simulator's `look`. Each is told the corners of what is
# painted, in pixels, and what it is: a line of text, or None for a fill.
observers: "list[Callable[[Corners, str | None], None]]" = []

NOWHERE = (0, 0, 0, 0)
_STRIP = const(900)  # pixels, in about 256 bytes


def contains(box: "Placed", x: int, y: int) -> bool:
    return 0 <= x - box.x < box.w and 0 <= y - box.y < box.h


def overlap(box: "Placed", other: "Placed") -> bool:
    return -other.w < other.x - box.x < box.w and -other.h < other.y - box.y < box.h


class Canvas:
    """`damage` lists what has been painted and not yet sent."""

    def __init__(self, size: int) -> None:
        self.size = size
        self.bitmap = self.surface = Bitmap(size, size, 4)
        self.tints: Bitmap | None = None  # until a colour screen needs them
        self.tinted = self.dirty = False
        self.damage: list[Corners] = []
        self.known = NOWHERE  # a part of the damage, which most strokes fall within
        self._art: BinaryIO | None = None  # the last picture's file
        self._art_path = ""
        self._solid = Bitmap(32, 32, 4)
        self.standard = self.font(HERE, "standard")
        self.bold = self.font(HERE, "bold")
        self.symbols = self.font(HERE, "symbols")  # now, as a crowded heap has no gap for it
        self.clip()

    def px(self, units: int) -> int:
        return units * self.size // 160

    def units(self, pixels: int) -> int:
        return (pixels * 160 + 80) // self.size

    def font(self, folder: str, name: str) -> Font:
        return Font(f"{folder}/art/{name}-{self.size}.bin")

    def _face(self, bold: "bool | Font") -> Font:
        """Wherever text may be `bold`, a font of an app's own may be given instead."""
        return self.bold if bold is True else bold or self.standard

    def width(self, text: str, bold: "bool | Font" = False) -> int:
        return self.units(self._face(bold).measure(text) + 1)

    def fit(self, text: str, width: int, bold: "bool | Font" = False) -> str:
        """The text, cut short if it is wider than `width`."""
        while self.width(text, bold) > width:
            text = text[:-2] + "…"
        return text

    def clip(self, box: "Rect" = WHOLE) -> None:
        """Paint only inside `box`, so that only that is sent to the panel."""
        x, y, w, h = box
        size, right, bottom = self.size, min(x + w, 160), min(y + h, 160)
        self._clip = x * size // 160, y * size // 160, right * size // 160, bottom * size // 160
        self.clipped = box
        self._reach = x - 1, y - 1, x + w, y + h  # a unit wider, for the rounding to pixels

    def shows(self, box: "Rect") -> bool:
        """Whether painting in `box` could show through the clip."""
        left, top, right, bottom = self._reach
        x, y, w, h = box
        return top < y + h and y <= bottom and left - w < x <= right

    def _cut(self, x: int, y: int, w: int, h: int, colour: int) -> "Corners | None":
        """What the clip leaves of a rectangle. It is noted as damage, and tinted for `colour`."""
        left, top, right, bottom = self._clip
        # Every stroke of paint comes through here, and max and min would double its time.
        left, top = x if x > left else left, y if y > top else top
        right, bottom = x + w if x + w < right else right, y + h if y + h < bottom else bottom
        if left >= right or top >= bottom:
            return None
        if self.surface is self.bitmap:
            cell = self.size // 80
            x, y, w, h = self.known
            if left < x or top < y or right > w or bottom > h:
                self.dirty = True
                x, y = left - left % cell, top - top % cell
                self.known = damage.add(
                    self.damage, x, y, right - right % -cell, bottom - bottom % -cell
                )
            if colour >= ACCENT and self.tinted and self.tints is not None:
                x, y, w, h = left // cell, top // cell, -(-right // cell), -(-bottom // cell)
                fill_region(self.tints, x, y, w, h, colour - ACCENT)
        return left, top, right, bottom

    def _tell(self, corners: "Corners", text: "str | None") -> None:
        for observer in observers if self.surface is self.bitmap else ():
            observer(corners, text)

    def _fill(self, on: Bitmap, left: int, top: int, right: int, bottom: int, colour: int) -> None:
        """As `fill_region`, but clipped, tinted, noted as damage and told to the observers."""
        cut = self._cut(left, top, right - left, bottom - top, colour)
        if cut:
            if observers:
                self._tell(cut, None)
            if colour > ACCENT:
                colour = ACCENT
            if cut[2] - cut[0] == self.size == cut[3] - cut[1]:
                on.fill(colour)  # a hundred times quicker
            else:
                fill_region(on, cut[0], cut[1], cut[2], cut[3], colour)

    def fill(self, x: int, y: int, w: int, h: int, colour: int = PAPER) -> None:
        size = self.size
        right, bottom = (x + w) * size // 160, (y + h) * size // 160
        self._fill(self.surface, x * size // 160, y * size // 160, right, bottom, colour)

    def rule(self, x: int, y: int, w: int, h: int, colour: int = INK) -> None:
        """As `fill`, but of the same size in pixels wherever it stands."""
        size = self.size
        x, y = x * size // 160, y * size // 160
        self._fill(self.surface, x, y, x + w * size // 160, y + h * size // 160, colour)

    def box(
        self,
        box: "Rect",
        round_by: int = 0,
        edge: int = INK,
        inside: int = PAPER,
        thick: int = 1,
        filled: bool = False,
    ) -> None:
        """A box with a frame. Its size and frame are the same wherever it stands.

        `filled` says that its middle has the colour `inside` already, which saves time.
        """
        if not self.shows(box):
            return
        on, row = self.surface, self.size  # this is deep in the stack, so `row` is used twice
        x, y = box[0] * row // 160, box[1] * row // 160
        right, bottom = x + box[2] * row // 160, y + box[3] * row // 160
        round_by, thick = round_by * row // 160, thick * row // 160
        # This notes one rectangle of damage. Most boxes need no more, and are quicker without.
        plain = (
            self._cut(x, y, right - x, bottom - y, PAPER) == (x, y, right, bottom)
            and max(edge, inside) <= ACCENT - self.tinted  # nothing to tint
            and 2 * (round_by + thick) < min(right - x, bottom - y)  # no row turns inside out
        )
        fill = fill_region if plain and not observers else self._fill
        for frame in (True,) if edge == inside else (True, False):
            colour = edge if frame else inside
            row, inset = 0, round_by
            while inset:
                fill(on, x + inset, y + row, right - inset, y + row + 1, colour)
                fill(on, x + inset, bottom - row - 1, right - inset, bottom - row, colour)
                row += 1
                inset = ((round_by - row) ** 2 + round_by // 2) // round_by
            inset = max(round_by, thick) - row  # more rows in which the frame may show
            if frame and edge != inside and (filled or (right - x) * (bottom - y) > 900):
                fill(on, x, y + row, x + thick, bottom - row, colour)
                fill(on, right - thick, y + row, right, bottom - row, colour)
            elif frame or not filled:
                fill(on, x, y + row, right, bottom - row, colour)
                inset = 0
            if inset > 0:
                fill(on, x, y + row, right, y + row + inset, colour)
                fill(on, x, bottom - row - inset, right, bottom - row, colour)
            x, y, right, bottom = x + thick, y + thick, right - thick, bottom - thick
            round_by, thick = max(0, round_by - thick), 0

    def square(self, x: int, y: int, w: int, h: int, inside: "int | None") -> None:
        """As a plain `box`, but quick enough for a table of cards. None leaves the middle be."""
        size, on = self.size, self.surface
        x, y, w, h = x * size // 160, y * size // 160, w * size // 160, h * size // 160
        cut, line = self._cut(x, y, w, h, inside or INK), size // 160
        if cut:
            left, top, right, bottom = cut
            if left == x:
                left += line
                fill_region(on, x, top, left, bottom, INK)
            if right == x + w:
                right -= line
                fill_region(on, right, top, x + w, bottom, INK)
            if top == y:
                top += line
                fill_region(on, left, y, right, top, INK)
            if bottom == y + h:
                bottom -= line
                fill_region(on, left, bottom, right, y + h, INK)
            if inside is not None:
                if observers:
                    self._tell(cut, None)
                if top < bottom:  # a folded card is all frame
                    fill_region(on, left, top, right, bottom, inside)

    def _glyphs(
        self, font: Font, codes: "Sequence[int]", x: int, y: int, cut: "Corners", colour: int
    ) -> None:
        """What `cut` leaves of a row of glyphs. This is the deepest call, so it has few locals."""
        left, top, right, _ = cut
        on, edges = self.surface, font.edges
        ground = on[left, top]
        y, bottom = top - y, cut[3] - y  # now rows of the font
        for after in codes:
            start, end = edges[after - 32], edges[after - 31]
            after = x + end - start
            if after > left and x < right:
                if x < left:
                    start, x = start + left - x, left
                if after > right:
                    end -= after - right
                blit(on, font.atlas, x, top, start, y, end, bottom, skip_source_index=0)  # type: ignore[call-arg]
            x = after
        # A blit cannot recolour, so paint over all but the plain ground.
        if colour != INK and (colour < ACCENT or self.tinted):
            self._solid.fill(min(colour, ACCENT))
            while left < right:
                end = min(right - left, 32)
                blit(on, self._solid, left, top, 0, 0, end, bottom - y, skip_dest_index=ground)  # type: ignore[call-arg]
                left += 32

    def stamp(self, font: Font, index: int, box: "Rect", colour: int = INK) -> None:
        """One glyph, centred in a box."""
        size, width = self.size, font.edges[index + 1] - font.edges[index]
        x, y, w, h = box
        x = x * size // 160 + (w * size // 160 - width) // 2
        y = y * size // 160 + (h * size // 160 - font.height) // 2
        cut = self._cut(x, y, width, font.height, colour)
        if cut:
            self._glyphs(font, (32 + index,), x, y, cut, colour)

    def text(
        self,
        text: str,
        x: int,
        y: int,
        bold: "bool | Font" = False,
        colour: int = INK,
        centre: int = 0,
    ) -> None:
        """One line, 11 high, from `x`, or in the middle of a width `centre` that starts there."""
        font = self._face(bold)
        if y <= self._reach[3] and self._clip[1] < y * self.size // 160 + font.height:
            width = font.measure(text)
            x, y = self.px(x) + (centre and (self.px(centre) - width + self.px(1)) // 2), self.px(y)
            cut = self._cut(x, y, width, font.height, colour)
            if cut:
                self._glyphs(font, font.encode(text), x, y, cut, colour)
                if observers:
                    self._tell((x, y, x + width, y + font.height), text)

    def close_art(self) -> None:
        if self._art:
            self._art.close()
        self._art = None

    def picture(
        self, folder: str, name: str, x: int, y: int, frame: int = 0, colour: int = ACCENT
    ) -> None:
        """Pictures stay in flash, and are read each time that they are drawn."""
        if x > self._reach[2] or y > self._reach[3]:
            return
        x, y = self.px(x), self.px(y)
        path = f"{folder}/art/{name}-{self.size}.bin"
        if not self._art or path != self._art_path:  # most screens draw from one file
            self.close_art()
            self._art, self._art_path = open(path, "rb"), path
        file = self._art
        file.seek(0)
        w, h = struct.unpack("<HH", file.read(4))
        cut = self._cut(x, y, w, h, max(colour, ACCENT))
        if cut:
            left, top, right, bottom = cut
            file.seek(4 + (frame * h + top - y) * ((w + 3) // 4))
            h = 0
            while top < bottom:  # in strips, as a crowded heap has no gap for a whole picture
                if not 0 < h <= bottom - top:
                    h = min(bottom - top, _STRIP // w or 1)
                    art = Bitmap(w, h, 4)
                readinto(art, file, 2, 1, True)
                blit(self.surface, art, left, top, left - x, 0, right - x, h)  # type: ignore[call-arg]
                top += h
