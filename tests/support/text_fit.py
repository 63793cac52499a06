"""Whether any text is clipped, overlaps other text, or touches a line.

It paints the front form afresh and watches each glyph: a letter must land wholly inside the
form, on plain ground, and still be there, with the ground around it, when the form is done.
"""

from functools import cache
from typing import Any

from pocket_patience.driving.handheld import Handheld
from pocket_patience.virtual.blinka import plane, values

Pixel = tuple[int, int]


def _read(bitmap: Any, places: list[int]) -> bytes:
    """The same as `bitmap[place]` for each, which would be most of these tests' time."""
    pixels = plane(bitmap)
    return bytes([pixels[place] for place in places])


def _ink(font: Any, index: int) -> list[Pixel]:
    start, end = font.edges[index], font.edges[index + 1]
    return _inked(bytes(values(font.atlas, (start, 0, end - start, font.height))), end - start)


@cache
def _inked(glyph: bytes, width: int) -> list[Pixel]:
    return [(at % width, at // width) for at, value in enumerate(glyph) if value]


class _Watcher:
    def __init__(self, shell: Any) -> None:
        self._screen, self._form = shell.screen, shell.forms[-1]
        self._paint_glyphs = self._screen._glyphs
        self._letters: list[tuple[str, list[int], bytes]] = []
        self.faults: list[str] = []

    def _glyphs(self, font: Any, codes: bytes, x: int, y: int, _cut: object, colour: int) -> None:
        for code in codes:
            width = font.edges[code - 31] - font.edges[code - 32]
            self._glyph(font, code - 32, (x, y, width), colour)
            x += width

    def _glyph(self, font: Any, index: int, place: tuple[int, int, int], colour: int) -> None:
        screen, (x, y, width) = self._screen, place
        left, top, w, h = self._form.box
        shape = _ink(font, index)
        letter = repr(chr(32 + index)) if font in (screen.standard, screen.bold) else "a symbol"
        where = f"{letter} at {screen.units(x)}, {screen.units(y)}"
        columns = range(screen.px(left) - x, screen.px(left + w) - x)
        rows = range(screen.px(top) - y, screen.px(top + h) - y)
        if not all(across in columns and down in rows for across, down in shape):
            self.faults.append(f"{where} is clipped")
            shape = []
        size = screen.size
        ink = [(y + down) * size + x + across for across, down in shape]
        grounds = set(_read(screen.bitmap, ink))
        if cut := screen._cut(x, y, width, font.height, colour):
            self._paint_glyphs(font, [32 + index], x, y, cut, colour)
        painted = _read(screen.bitmap, ink)
        if len(grounds) > 1 or grounds & set(painted):
            self.faults.append(f"{where} overlaps something")
        self._letters.append((where, ink, painted))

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
        for where, ink, painted in self._letters:
            if _read(screen.bitmap, ink) != painted:
                self.faults.append(f"{where} is painted over")
        return self.faults


def text_faults(handheld: Handheld) -> list[str]:
    faults: list[str] = handheld.machine.call(_Watcher(handheld.shell).watch)
    return faults
