"""A font, or any set of glyphs, as one strip of pixels."""

import struct
from array import array

from bitmaptools import readinto
from displayio import Bitmap

_BEYOND_ASCII = "–…×÷°π♣♦♥♠√"  # noqa: RUF001
# A word processor's space, dashes and quotes, and the characters that stand for them.
_TYPESET = "\xa0\u2014\u2212\u2018\u2019\u201c\u201d"
_PLAIN = b" --''\"\""


class Font:
    """Glyph `i` lies between `edges[i]` and `edges[i + 1]` of `atlas`. Sizes are pixels."""

    def __init__(self, path: str) -> None:
        with open(path, "rb") as file:
            self.height, count = struct.unpack("<HH", file.read(4))
            self.edges = array("H", file.read(2 * count + 2))
            self.atlas = Bitmap(self.edges[-1], self.height, 2)
            readinto(self.atlas, file, 1, 1, True)

    def index(self, code: int) -> int:
        """The glyph for a character code; a question mark where there is none."""
        if 32 <= code < 127:
            return code - 32
        if chr(code) in _TYPESET:
            return _PLAIN[_TYPESET.find(chr(code))] - 32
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
