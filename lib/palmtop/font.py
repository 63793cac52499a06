"""A font, or any set of glyphs, as one strip of pixels."""

import struct
from array import array

from bitmaptools import blit, readinto
from displayio import Bitmap

_BEYOND_ASCII = "–…×÷°π♣♦♥♠"  # noqa: RUF001


class Font:
    """Glyph `i` lies between `edges[i]` and `edges[i + 1]` of `atlas`. Sizes are pixels."""

    # What adafruit_display_text asks of a font and its glyphs, beside `get_glyph`.
    descent = dx = dy = tile_index = 0

    def __init__(self, path: str) -> None:
        with open(path, "rb") as file:
            self.height, count = struct.unpack("<HH", file.read(4))
            self.edges = array("H", file.read(2 * count + 2))
            self.atlas = Bitmap(self.edges[-1], self.height, 2)
            readinto(self.atlas, file, 1, 1, True)
        self.ascent = self.height

    def index(self, code: int) -> int:
        """The glyph for a character code; a question mark where there is none."""
        if 32 <= code < 127:
            return code - 32
        extra = _BEYOND_ASCII.find(chr(code))
        return 31 if extra < 0 else 95 + extra

    def encode(self, text: str) -> bytes:
        """Each character's glyph, plus 32. Plain ASCII is that already, which saves a loop."""
        codes = text.encode()
        if len(codes) == len(text) and (not codes or min(codes) > 31):
            return codes
        return bytes(32 + self.index(ord(letter)) for letter in text)

    def measure(self, text: str) -> int:
        edges, total = self.edges, 0
        for code in self.encode(text):
            total += edges[code - 31] - edges[code - 32]
        return total

    def get_bounding_box(self) -> tuple[int, int]:
        return self.height, self.height

    def get_glyph(self, code: int) -> "Font":
        """The font stands in for the glyph last asked for, so that asking allocates nothing."""
        index = self.index(code)
        self.left: int = self.edges[index]
        self.width = self.shift_x = self.edges[index + 1] - self.left
        return self

    @property
    def bitmap(self) -> Bitmap:
        """That glyph alone: a label's tiles must divide their bitmap, and our widths vary."""
        glyph = Bitmap(self.width, self.height, 2)
        blit(glyph, self.atlas, 0, 0, x1=self.left, x2=self.left + self.width)
        return glyph
