"""Whether any text is clipped, overlaps other text, or touches a line.

It paints the front form afresh and watches each glyph: a letter must land wholly inside the
form, on plain ground, and still be there, with the ground around it, when the form is done.
"""

from collections.abc import Iterator
from typing import Any

from pocket_patience.driving.handheld import Handheld

Pixel = tuple[int, int]


def _ink(font: Any, index: int, x: int, y: int) -> Iterator[Pixel]:
    start, end = font.edges[index], font.edges[index + 1]
    for row in range(font.height):
        for column in range(start, end):
            if font.atlas[column, row]:
                yield x + column - start, y + row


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
        ink = list(_ink(font, index, x, y))
        letter = repr(chr(32 + index)) if font in (screen.standard, screen.bold) else "a symbol"
        where = f"{letter} at {screen.units(x)}, {screen.units(y)}"
        columns = range(screen.px(left), screen.px(left + w))
        rows = range(screen.px(top), screen.px(top + h))
        if any(across not in columns or down not in rows for across, down in ink):
            self.faults.append(f"{where} is clipped")
            ink = []
        grounds = {screen.bitmap[pixel] for pixel in ink}
        if cut := screen._cut(x, y, width, font.height, colour):
            self._paint_glyphs(font, [32 + index], x, y, cut, colour)
        if len(grounds) > 1 or any(screen.bitmap[pixel] in grounds for pixel in ink):
            self.faults.append(f"{where} overlaps something")
        self._letters.append((where, {pixel: screen.bitmap[pixel] for pixel in ink}))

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
            if any(screen.bitmap[pixel] != value for pixel, value in pixels.items()):
                self.faults.append(f"{where} is painted over")
        return self.faults


def text_faults(handheld: Handheld) -> list[str]:
    faults: list[str] = handheld.machine.call(_Watcher(handheld.shell).watch)
    return faults
