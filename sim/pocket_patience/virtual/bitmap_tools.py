"""`bitmaptools` with a board's errors, and a region at a time where Blinka's goes by the pixel.

A region of a packed Bitmap is handled as one integer, with its first pixel in the top bits.
Each row takes up the same number of 32-bit words there, which is the region's `pitch`.
"""

from array import array
from functools import cache, lru_cache
from typing import Any, BinaryIO

from pocket_patience.virtual.blinka import Packing, bitmaptools, displayio, packing, swap_ends
from pocket_patience.virtual.layers import whole

_PACKED = (1, 2, 4)  # bits a pixel that have the fast paths


def fill_region(dest_bitmap: Any, x1: int, y1: int, x2: int, y2: int, value: int) -> None:
    memory = _memory(dest_bitmap)
    bits = memory.bits
    if not 0 <= value < 1 << bits:
        raise ValueError("out of range of target")
    x1, y1, x2, y2 = _region(dest_bitmap, x1, y1, x2, y2)
    if bits not in _PACKED:
        bitmaptools.fill_region(dest_bitmap, x1, y1, x2, y2, value)
    elif x1 < x2 and y1 < y2:
        dest_bitmap.dirty(x1, y1, x2, y2)
        width, height = x2 - x1, y2 - y1
        pitch = len(_columns(bits, x1, width))
        _paste(memory, (x1, y1, width, height), pitch, value * _ones(bits, 0, width, height, pitch))


def blit(
    dest_bitmap: Any,
    source_bitmap: Any,
    x: int,
    y: int,
    x1: int = 0,
    y1: int = 0,
    x2: int | None = None,
    y2: int | None = None,
    *,
    skip_source_index: int | None = None,
    skip_dest_index: int | None = None,
) -> None:
    dest, source, memory = dest_bitmap, source_bitmap, _memory(dest_bitmap)
    whole("x", x, 0, dest.width)
    whole("y", y, 0, dest.height)
    x1, y1, x2, y2 = _region(source, x1, y1, x2, y2)
    origin, bits = _memory(source), memory.bits
    if bits < origin.bits:
        raise ValueError("source palette too large")
    width, height = min(x2 - x1, dest.width - x), min(y2 - y1, dest.height - y)
    if not (width and height):
        return
    dest.dirty(x, y, x + width, y + height)
    if bits not in _PACKED:
        skips = {"skip_source_index": skip_source_index, "skip_dest_index": skip_dest_index}
        bitmaptools.blit(dest, source, x, y, x1=x1, y1=y1, x2=x2, y2=y2, **skips)
        return
    times, columns = bits // origin.bits, _columns(origin.bits, x1, width)
    narrow = max(len(columns), -(-len(_columns(bits, x, width)) // times))
    packed = _widen(_cut(origin, columns, y1, height, narrow), origin.bits, bits)
    pixels = int.from_bytes(packed) << x1 * origin.bits % 32 * times
    box = x, y, width, height
    _paste(memory, box, narrow * times, pixels, skip_source_index, skip_dest_index)


def readinto(
    bitmap: Any,
    file: BinaryIO,
    bits_per_pixel: int,
    element_size: int = 1,
    reverse_pixels_in_element: bool = False,
    swap_bytes_in_element: bool = False,
    reverse_rows: bool = False,
) -> None:
    memory = _memory(bitmap)
    bits = memory.bits
    if element_size not in (1, 2, 4) or bits_per_pixel not in (1, 2, 4, 8, 16, 24, 32):
        raise ValueError("invalid element_size or bits_per_pixel")
    if bits not in _PACKED or bits_per_pixel > bits or swap_bytes_in_element:
        options = reverse_pixels_in_element, swap_bytes_in_element, reverse_rows
        bitmaptools.readinto(bitmap, file, bits_per_pixel, element_size, *options)
        return
    used = bitmap.width * bits_per_pixel
    size = -(-used // (8 * element_size)) * element_size
    narrow = -(-size // 4)
    rows = [file.read(size) for _ in range(bitmap.height)]
    if any(len(row) < size for row in rows):
        raise EOFError
    data = b"".join(row.ljust(4 * narrow) for row in (rows[::-1] if reverse_rows else rows))
    if not reverse_pixels_in_element:
        data = data.translate(_mirrored(bits_per_pixel))
    bitmap.dirty()
    pixels = int.from_bytes(_widen(data, bits_per_pixel, bits))
    _paste(memory, (0, 0, bitmap.width, bitmap.height), narrow * bits // bits_per_pixel, pixels)


def _memory(bitmap: Any) -> Packing:
    if not isinstance(bitmap, displayio.Bitmap):
        raise TypeError(f"bitmap must be of type Bitmap, not {type(bitmap).__name__}")
    return packing(bitmap)


def _region(bitmap: Any, x1: int, y1: int, x2: int | None, y2: int | None) -> tuple[int, ...]:
    width, height = bitmap.width, bitmap.height
    return (
        whole("x1", x1, 0, width),
        whole("y1", y1, 0, height),
        width if x2 is None else whole("x2", x2, x1, width),
        height if y2 is None else whole("y2", y2, y1, height),
    )


def _columns(bits: int, x: int, width: int) -> range:
    """Which words of a row hold these pixels."""
    return range(x * bits // 32, ((x + width) * bits + 31) // 32)


def _cut(memory: Packing, columns: range, y: int, height: int, pitch: int) -> bytes:
    data, stride, _ = memory
    top, bottom = y * stride, (y + height) * stride
    words = array("I", bytes(4 * pitch * height))
    for at, column in enumerate(columns):
        words[at::pitch] = array("I", data[top + column : bottom : stride])
    return swap_ends(words).tobytes()


def _paste(
    memory: Packing,
    box: tuple[int, int, int, int],
    pitch: int,
    pixels: int,
    skip: int | None = None,
    keep: int | None = None,
) -> None:
    """Write rows that each begin a word, except pixels of value `skip` and over those of `keep`."""
    data, stride, bits = memory
    x, y, width, height = box
    columns, indent = _columns(bits, x, width), x * bits % 32
    new, old = pixels >> indent, int.from_bytes(_cut(memory, columns, y, height, pitch))
    chosen = ones = _ones(bits, indent, width, height, pitch)
    if skip is not None:
        chosen &= _unlike(new, skip, ones, bits)
    if keep is not None:
        chosen &= _unlike(old, keep, ones, bits)
    old ^= (old ^ new) & (chosen << bits) - chosen
    words = swap_ends(array("I", old.to_bytes(4 * pitch * height)))
    top, bottom = y * stride, (y + height) * stride
    for at, column in enumerate(columns):
        data[top + column : bottom : stride] = array(data.typecode, words[at::pitch])


def _unlike(pixels: int, value: int, ones: int, bits: int) -> int:
    """The low bit of each pixel that is not `value`."""
    if not 0 <= value < 1 << bits:
        return ones
    pixels ^= value * ones
    if bits > 2:
        pixels |= pixels >> 2
    return pixels | pixels >> 1 if bits > 1 else pixels


def _widen(packed: bytes, bits: int, wider: int) -> bytes:
    """The same pixels with more bits each."""
    if bits == wider:
        return packed
    tables = _wideners(bits, wider)
    wide = bytearray(len(packed) * len(tables))
    for at, table in enumerate(tables):
        wide[at :: len(tables)] = packed.translate(table)
    return bytes(wide)


@cache
def _wideners(bits: int, wider: int) -> list[bytes]:
    """From a byte to the first of the bytes that it becomes, to the second, and so on."""
    mask, places = (1 << bits) - 1, range(8 // bits)
    wide = [sum((byte >> at * bits & mask) << at * wider for at in places) for byte in range(256)]
    return [bytes(table) for table in zip(*(each.to_bytes(wider // bits) for each in wide))]


@lru_cache(maxsize=1024)
def _ones(bits: int, indent: int, width: int, height: int, pitch: int) -> int:
    """A region of pixels of value 1, whose rows begin `indent` bits into a word."""
    row = ((1 << width * bits) - 1) // ((1 << bits) - 1) << 32 * pitch - indent - width * bits
    return int.from_bytes(row.to_bytes(4 * pitch) * height)


@cache
def _mirrored(bits: int) -> bytes:
    """Each byte with its pixels in the other order."""
    mask = (1 << bits) - 1
    return bytes(
        sum((byte >> shift & mask) << 8 - bits - shift for shift in range(0, 8, bits))
        for byte in range(256)
    )
