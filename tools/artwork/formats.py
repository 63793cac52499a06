"""The files that the device reads: strips, pictures and indexed BMPs."""

import io
import struct
from dataclasses import dataclass, field
from itertools import accumulate

from PIL import Image

Cell = list[list[int]]
"""One glyph or frame: rows of colour numbers."""

LCD_COLOURS = {"paper": 0xC4D4AC, "ink": 0x0C1408, "shade": 0x9CAC88, "accent": 0xB02820}
"""In the order of their numbers. The values serve previews only: the device has its own."""


@dataclass
class Art:
    """What one source gives at one density. `kind` is "strip", "picture" or "print"."""

    kind: str
    cells: list[Cell]
    palette: list[int] = field(default_factory=lambda: list(LCD_COLOURS.values()))

    @property
    def suffix(self) -> str:
        return ".bmp" if self.kind == "print" else ".bin"

    def encode(self) -> bytes:
        first = self.cells[0]
        if self.kind == "print":
            return _bmp([list(column) for column in zip(*first)], self.palette)
        if self.kind == "picture":
            rows = [row for cell in self.cells for row in cell]
            return struct.pack("<HH", len(first[0]), len(first)) + _pack(rows, 2)
        offsets = [0, *accumulate(len(cell[0]) for cell in self.cells)]
        header = struct.pack(f"<HH{len(offsets)}H", len(first), len(self.cells), *offsets)
        return header + _pack(self._side_by_side([]), 1)

    def preview(self, zoom: int = 3) -> bytes:
        """An enlarged BMP of every cell, for a person to look at."""
        rows = [[dot for dot in row for _ in range(zoom)] for row in self._side_by_side([0, 0])]
        return _bmp([row for row in rows for _ in range(zoom)], self.palette)

    def _side_by_side(self, gap: list[int]) -> Cell:
        return [[dot for row in rows for dot in row + gap] for rows in zip(*self.cells)]


def _pack(rows: Cell, bits: int) -> bytes:
    """Rows padded to whole bytes, with the leftmost pixel in the high bits."""
    return _image(rows).tobytes("raw", f"P;{bits}")


def _bmp(rows: Cell, palette: list[int]) -> bytes:
    image, file = _image(rows), io.BytesIO()
    image.putpalette(b"".join(colour.to_bytes(3) for colour in palette))
    image.save(file, "BMP")
    return file.getvalue()


def _image(rows: Cell) -> Image.Image:
    return Image.frombytes("P", (len(rows[0]), len(rows)), b"".join(map(bytes, rows)))
