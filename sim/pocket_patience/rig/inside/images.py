"""displayio's Bitmap, OnDiskBitmap and Palette: as large as the real ones, but with no pixels."""

import struct

from . import box
from .checks import whole, within

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import BinaryIO

_TRANSPARENT = 1 << 24
_ENTRY = 25
_CHANGED = 1 << 20
_HEADER = bytearray(54)


def ballast(size: int) -> "tuple[None, ...]":
    """One block of heap of this many bytes. A bytearray would be two."""
    return (None,) * ((size - 9) // 8) if size > 16 else ()


class Bitmap:
    """The C struct is 64 bytes, and its rows are padded to 32 bits. This instance is 96."""

    def __init__(self, width: int, height: int, value_count: int) -> None:
        self.width = within(width, 0, 32767, "width")
        self.height = within(height, 0, 32767, "height")
        within(value_count, 1, 65536, "value_count")
        bits = 1
        while value_count - 1 >> bits:
            bits *= 2
        self._packed = bits << box.BITS | box.make(0, 0, width, height)
        self._ballast = ballast(((width * bits + 31) // 32 * 4 * height + 31) // 32 * 32 - 32)

    @property
    def bits_per_value(self) -> int:
        return self._packed >> box.BITS

    def __getitem__(self, index: "int | tuple[int, int]") -> int:
        self._pixel(index)
        return 0

    def __setitem__(self, index: "int | tuple[int, int]", value: int) -> None:
        pixel = self._pixel(index)
        within(value, 0, (1 << self.bits_per_value) - 1, "value")
        self._soil(pixel)

    def fill(self, value: int) -> None:
        within(value, 0, (1 << self.bits_per_value) - 1, "value")
        self.dirty()

    def dirty(self, x1: int = 0, y1: int = 0, x2: int = -1, y2: int = -1) -> None:
        self._soil(box.make(x1, y1, self.width if x2 < 0 else x2, self.height if y2 < 0 else y2))

    def deinit(self) -> None:
        self._ballast = ()

    def _pixel(self, index: "int | tuple[int, int]") -> int:
        if isinstance(index, int):
            x, y = index % self.width, index // self.width
        else:
            x, y = index
        if not (0 <= whole(x, "x") < self.width and 0 <= whole(y, "y") < self.height):
            raise IndexError(f"pixel {index} is outside {self.width}x{self.height}")
        return box.make(x, y, x + 1, y + 1)

    def _soil(self, changed: int) -> None:
        before = self._packed & box.MASK
        self._packed ^= before ^ box.union(before, changed)

    def _changed(self) -> int:
        return self._packed & box.MASK

    def _refreshed(self) -> None:
        self._packed &= ~box.MASK


class Palette:
    """The C struct is 32 bytes and 24 a colour. Up to two colours fit one int."""

    def __init__(self, color_count: int, *, dither: bool = False) -> None:
        self._packed = within(color_count, 1, 32767, "color_count")
        self._colors: int | list[int] = 0
        if color_count == 2:
            self._ballast = None
        elif color_count > 2:
            self._colors = [0] * max(3 * color_count - 8, color_count)

    def __len__(self) -> int:
        return self._packed & _CHANGED - 1

    def __getitem__(self, index: int) -> int:
        return self._entry(self._index(index)) & _TRANSPARENT - 1

    def __setitem__(self, index: int, color: "int | tuple[int, int, int] | bytes") -> None:
        if not isinstance(color, int):
            within(len(color), 3, 4, "the length of color")
            color = color[0] << 16 | color[1] << 8 | color[2]
        if not 0 <= color < _TRANSPARENT:
            raise TypeError("color must be between 0x000000 and 0xffffff")
        index = self._index(index)
        if color != self[index]:
            self._store(index, self._entry(index) & _TRANSPARENT | color)

    def make_transparent(self, index: int) -> None:
        self._store(index, self._entry(index) | _TRANSPARENT)

    def make_opaque(self, index: int) -> None:
        self._store(index, self._entry(index) & ~_TRANSPARENT)

    def is_transparent(self, index: int) -> bool:
        return self._entry(index) >= _TRANSPARENT

    def _index(self, index: int) -> int:
        if not -len(self) <= whole(index, "index") < len(self):
            raise IndexError("Palette index out of range")
        return index % len(self)

    def _entry(self, index: int) -> int:
        within(index, 0, len(self) - 1, "palette_index")
        if isinstance(self._colors, int):
            return self._colors >> _ENTRY * index & (1 << _ENTRY) - 1
        return self._colors[index]

    def _store(self, index: int, entry: int) -> None:
        if isinstance(self._colors, int):
            self._colors ^= (self._entry(index) ^ entry) << _ENTRY * index
        else:
            self._colors[index] = entry
        self._packed |= _CHANGED

    def _changed(self) -> int:
        return self._packed & _CHANGED

    def _refreshed(self) -> None:
        self._packed &= ~_CHANGED


class OnDiskBitmap:
    """An indexed BMP file. The C struct is 64 bytes, and this instance is 96."""

    def __init__(self, file: "BinaryIO") -> None:
        if isinstance(file, str):
            file = open(file, "rb")
        file.seek(0)
        if file.readinto(_HEADER) != len(_HEADER) or _HEADER[0] != 66 or _HEADER[1] != 77:  # type: ignore[attr-defined]
            raise ValueError("Invalid file")
        self.width, self.height, bits, colors = struct.unpack_from("<18xii2xH16xI", _HEADER)
        self.pixel_shader = Palette(colors or 1 << bits)
        self._file = file

    def _changed(self) -> int:
        return 0

    def _refreshed(self) -> None:
        """A file never changes."""
