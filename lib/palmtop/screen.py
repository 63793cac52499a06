"""The panel's layers: the canvas, the silkscreen, and what floats above them.

A Bitmap keeps one dirty rectangle, and displayio sends it in one go: a third of a second in which
a tap would be lost. So the canvas keeps its own list, and `refresh` sends that in bands. To keep
displayio from sending more, the canvas is the second tile of a grid whose first lies off the
panel, where displayio reports the Bitmap's changes. A band is marked on a layer behind it.
"""

from bitmaptools import blit
from displayio import Bitmap, Group, OnDiskBitmap, Palette, TileGrid
from micropython import const

from palmtop.canvas import ACCENT, HERE, INK, NOWHERE, PAPER, Canvas
from palmtop.damage import without

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any, TypeVar

    from hardware.board import Board
    from palmtop.protocols import Point, Rect

    Subject = TypeVar("Subject")
    Layer = Any  # a Group, a TileGrid or a Label: displayio has no type for them all

_FIXED_LAYERS = const(3)
_STRIP = const(700)  # pixels of a negative: a crowded heap has no gap for a large one
_BAND = const(3600)  # pixels that a Pico sends in 20 ms

# Paper, ink, shade, accent, then clubs, diamonds, hearts and a lit card's face, for each choice of
# screen in Prefs. Where there is colour, shade is a card table's baize.
_THEMES = (
    (0xC4D4AC, 0x0C1408, 0x9CAC88),
    (0x80ECCC, 0x001410, 0x50B89C),
    (0xFFFFFF, 0x000000, 0x48A868, 0x3058C8, 0x000000, 0xD00010, 0xD00010, 0xFFF470),
    (0xFFFFFF, 0x000000, 0x48A868, 0x3058C8, 0x007028, 0xE06000, 0xD00010, 0xFFF470),
    (0x080C10, 0xC0C4C0, 0x285838, 0x6080C0, 0xC0C4C0, 0xF86058, 0xF86058, 0x582880),
)


class _Outline(Group):
    pass


class Screen(Canvas):
    refreshed = False  # since the loop last looked
    listen: "Callable[[], None]"  # the shell's
    _shown: "Layer" = None  # the top layer, as the panel last showed it
    _vacated = NOWHERE  # the cells under a dropped negative, which displayio sends by itself
    _negative = (0,) + NOWHERE  # the last one's id and corners
    colours: "tuple[int, ...]" = ()

    def __init__(self, board: "Board") -> None:
        self._board = board
        size = board.display.width
        super().__init__(size)
        self.height = board.display.height * 160 // size
        self._palette, self._inverse, self._hues = Palette(4), Palette(4), Palette(4)
        self._bands = Bitmap(80, 80, 2)
        self._beneath = beneath = Group(scale=size // 80)
        beneath.append(TileGrid(self._bands, pixel_shader=Palette(2)))
        # The silkscreen never changes, so it is drawn straight from flash.
        printed = OnDiskBitmap(open(f"{HERE}/art/silkscreen-{size}.bmp", "rb"))
        strip = TileGrid(printed, pixel_shader=printed.pixel_shader, y=size)
        strip.transpose_xy = True  # the file lies the way that the panel is refreshed
        self.root = board.display.root_group = root = Group()
        root.append(beneath)
        root.append(strip)
        root.append(TileGrid(self.bitmap, pixel_shader=self._palette, height=2, y=-size))

    def use_theme(self, theme: int) -> None:
        """Everything must be painted again afterwards."""
        colours: tuple[int, ...] = _THEMES[theme]
        self.tinted = len(colours) > 3
        colours += (colours[INK],) * (7 - len(colours))
        if colours == self.colours:
            return
        self.colours = colours
        if self.tinted and self.tints is None:
            self.tints = Bitmap(80, 80, 4)
            self._beneath.append(TileGrid(self.tints, pixel_shader=self._hues, height=2, y=-80))
        for value, inverse in enumerate((INK, PAPER, INK, PAPER)):
            self._palette[value] = colours[value]
            self._inverse[value] = colours[inverse]
            self._hues[value] = colours[ACCENT + value]
        if self.tinted:
            self._palette.make_transparent(ACCENT)
        else:
            self._palette.make_opaque(ACCENT)
        self._recoloured = self.dirty = True

    def refresh(self) -> None:
        """Send what changed, listening to the pen between bands."""
        if not self.dirty:
            return
        self.dirty, self.refreshed = False, True
        damage, self.damage, self.known = self.damage, [], NOWHERE
        vacated, self._vacated = self._vacated, NOWHERE
        display, cell = self._board.display, self.size // 80
        self._board.piezo.settle()
        if self._recoloured:  # a changed palette sends the whole canvas by itself
            self._recoloured = False
            damage = []
        without(damage, *vacated)
        for left, top, right, bottom in damage:
            rows = _BAND // (right - left or 1) // cell
            left, right, bottom = left // cell, right // cell, bottom // cell
            for y in range(top // cell, bottom if left < right else 0, rows):
                self._bands.dirty(left, y, right, min(y + rows, bottom))
                display.refresh()
                self.listen()
        display.refresh()  # the floating layers, if no band has taken them along
        self._shown = self.root[-1]

    def float(self, layer: "Layer") -> "Layer":
        """Put a layer above all the others, until it is dropped."""
        self.root.append(layer)
        self.dirty = True
        return layer

    def drop(self, layer: "Layer") -> None:
        """Take away a floating layer, or None."""
        if layer is not None:
            negative, x, y, right, bottom = self._negative
            if type(layer) is _Outline:
                # Side by side, or all that it encloses would be sent too.
                while len(layer):
                    layer.pop()
                    self._board.display.refresh()
                self._vacated = NOWHERE
            elif layer is self._shown and id(layer) == negative:
                cell = self.size // 80
                x, y = x - x % -cell, y - y % -cell
                self._vacated = x, y, right - right % cell, bottom - bottom % cell
            self._shown, self._negative = None, (0,) + NOWHERE
            self.root.remove(layer)
            self.dirty = True

    def drop_all(self) -> None:
        while len(self.root) > _FIXED_LAYERS:
            self.drop(self.root[_FIXED_LAYERS])
        self.close_art()

    def place(self, layer: "Layer", x: int, y: int) -> None:
        layer.x, layer.y = self.px(x), self.px(y)
        self.dirty = True

    def invert(
        self, box: "Rect", right: int = 0, bottom: int = 0, palette: "Palette | None" = None
    ) -> "Layer":
        """A floating negative of all within a frame round a box. Drop it before painting there.

        A side that is covered has no frame: `right` or `bottom` is then where the cover starts.
        A `palette` stands in for the negative's colours.
        """
        (x, y, w, h), px, line = box, self.px, self.px(1)
        x, y = px(x - 1), px(y - 1)  # in pixels, as `box` rounds a frame
        right, bottom = px(right) or x + px(w + 2) - line, px(bottom) or y + px(h + 2) - line
        x, y = max(x + line, 0), min(max(y + line, 0), bottom - 1)
        strips, rows = Group(x=x), _STRIP // (right - x) + 1
        for top in range(y, bottom, rows):
            copy = Bitmap(right - x, min(rows, bottom - top), 4)
            blit(copy, self.bitmap, 0, 0, x1=x, y1=top, x2=right, y2=top + copy.height)
            strips.append(TileGrid(copy, pixel_shader=palette or self._inverse, y=top))
        self._negative = id(strips), x, y, right, bottom
        return self.float(strips)

    def glow(self, coloured: bool) -> Palette:
        """For a lit card on a colour screen. Only on a `coloured` card do its marks change too."""
        palette = Palette(4)
        for value in range(4):
            palette[value] = self.colours[INK if coloured and value == PAPER else -1]
        if not coloured:
            palette.make_transparent(INK)
            palette.make_transparent(ACCENT)
        return palette

    def outline(self, box: "Rect") -> "Layer":
        """A floating frame around a box: dark on the screen, light on the silkscreen."""
        x, y, w, h = box
        light = y >= 160
        x, y, w, h = map(self.px, (x - 2, y - 2, w + 4, h + 4))
        thick = self.px(1 if light else 3)
        # Not vectorio's rectangles, which a panel of 24 bits a pixel shows as black.
        across, down, sides = Bitmap(w, thick, 2), Bitmap(thick, h, 2), _Outline(x=x, y=y)
        for side, x, y in (
            (across, 0, 0),
            (across, 0, h - thick),
            (down, 0, 0),
            (down, w - thick, 0),
        ):
            side.fill(int(light))
            sides.append(TileGrid(side, pixel_shader=self._inverse, x=x, y=y))
        return self.float(sides)

    def blank(self, size: "Point") -> Bitmap:
        """What a `sprite` is painted on. It may serve for another once that has been dropped."""
        return Bitmap(self.px(size[0]), self.px(size[1]), 4)

    def sprite(
        self,
        art: Bitmap,
        colour: int,
        paint: "Callable[[Subject], None]",
        subject: "Subject",
        ground: int = PAPER,
    ) -> "Layer":
        """A floating picture of what `paint(subject)` draws, in the inks and one colour."""
        art.fill(ground)
        self.surface = art
        self.clip((0, 0, self.units(art.width), self.units(art.height)))
        paint(subject)
        self.surface = self.bitmap
        self.clip()
        palette = Palette(4)
        for value in range(4):
            palette[value] = self.colours[value if value < ACCENT else max(colour, ACCENT)]
        return self.float(TileGrid(art, pixel_shader=palette))
