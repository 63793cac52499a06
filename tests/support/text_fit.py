"""Whether any text is clipped, overlaps other text, or touches a line.

It paints the front form afresh and watches each glyph: a letter must land wholly inside the
form, on plain ground, and still be there, with the ground around it, when the form is done.
"""

from collections.abc import Iterable
from itertools import product
from typing import Any

from pocket_patience.driving.handheld import Handheld
from pocket_patience.virtual.blinka import plane

Pixel = tuple[int, int]


def _read(bitmap: Any, pixels: Iterable[Pixel]) -> dict[Pixel, int]:
    """The same as `bitmap[pixel]` for each, which would be most of these tests' time."""
    values, width = plane(bitmap), bitmap.width
    return {(x, y): values[y * width + x] for x, y in pixels}


def _ink(font: Any, index: int, x: int, y: int) -> list[Pixel]:
    start, end = font.edges[index], font.edges[index + 1]
    glyph = _read(font.atlas, product(range(start, end), range(font.height)))
    return [(x + column - start, y + row) for (column, row), inked in glyph.items() if inked]


class _Watcher:
    def __init__(self, shell: Any) -> None:
        self._screen, self._form = shell.screen, shell.forms[-1]
        self._paint_glyphs = self._screen._glyphs
        self._letters: list[tuple[str, dict[Pixel, int]]] = []
        self.faults: list[str] = []

    def _glyphs(self, font: Any, codes: bytes, x: int, y: int, _cut: object, colour: int) -> None:
        for code in codes:
            width = font.edges[code - 31] - font.edges[code - 32]
            self._glyph(font, code - 32, (x, y, width), colour)
            x += width

    def _glyph(self, font: Any, index: int, place: tuple[int, int, int], colour: int) -> None:
        screen, (x, y, width) = self._screen, place
        left, top, w, h = self._form.box
        ink = _ink(font, index, x, y)
        letter = repr(chr(32 + index)) if font in (screen.standard, screen.bold) else "a symbol"
        where = f"{letter} at {screen.units(x)}, {screen.units(y)}"
        columns = range(screen.px(left), screen.px(left + w))
        rows = range(screen.px(top), screen.px(top + h))
        if any(across not in columns or down not in rows for across, down in ink):
            self.faults.append(f"{where} is clipped")
            ink = []
        grounds = set(_read(screen.bitmap, ink).values())
        if cut := screen._cut(x, y, width, font.height, colour):
            self._paint_glyphs(font, [32 + index], x, y, cut, colour)
        painted = _read(screen.bitmap, ink)
        if len(grounds) > 1 or grounds & set(painted.values()):
            self.faults.append(f"{where} overlaps something")
        self._letters.append((where, painted))

    def watch(self) -> list[str]:
        screen, form = self._screen, self._form
        screen._glyphs = self._glyphs
        try:
            form.repaint(form.box)
            for label, box in form.labels:
                if screen.width(label.text, label.font.font) > box[2] + 1:
                    self.faults.append(f"{label.text!r} is too wide for its place")
        finally:
            del screen._glyphs
        for where, pixels in self._letters:
            if _read(screen.bitmap, pixels) != pixels:
                self.faults.append(f"{where} is painted over")
        return self.faults


def text_faults(handheld: Handheld) -> list[str]:
    faults: list[str] = handheld.machine.call(_Watcher(handheld.shell).watch)
    return faults
