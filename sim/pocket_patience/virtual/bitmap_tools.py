"""`bitmaptools` with a board's errors, and a row at a time where Blinka's goes by the pixel.

A row of a packed Bitmap is handled as one integer, with its leftmost pixel in the top bits.
"""

import struct
from array import array
from functools import cache
from typing import Any, BinaryIO

from pocket_patience.virtual.blinka import bitmaptools, displayio, packing
from pocket_patience.virtual.layers import whole

_PACKED = (1, 2, 4)  # bits a pixel that have the fast paths


def fill_region(dest_bitmap: Any, x1: int, y1: int, x2: int, y2: int, value: int) -> None:
    bits = _bits(dest_bitmap)
    if not 0 <= value < 1 << bits:
        raise ValueError("out of range of target")
    x1, y1, x2, y2 = _region(dest_bitmap, x1, y1, x2, y2)
    if bits not in _PACKED:
        bitmaptools.fill_region(dest_bitmap, x1, y1, x2, y2, value)
    elif x1 < x2 and y1 < y2:
        dest_bitmap.dirty(x1, y1, x2, y2)
        ones = _ones(x2 - x1, bits)
        _paste(dest_bitmap, x1, y1, x2 - x1, [value * ones] * (y2 - y1), None, None)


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
    dest, source, bits = dest_bitmap, source_bitmap, _bits(dest_bitmap)
    whole("x", x, 0, dest.width)
    whole("y", y, 0, dest.height)
    x1, y1, x2, y2 = _region(source, x1, y1, x2, y2)
    if bits < _bits(source):
        raise ValueError("source palette too large")
    width, height = min(x2 - x1, dest.width - x), min(y2 - y1, dest.height - y)
    if not (width and height):
        return
    dest.dirty(x, y, x + width, y + height)
    if bits not in _PACKED:
        skips = {"skip_source_index": skip_source_index, "skip_dest_index": skip_dest_index}
        bitmaptools.blit(dest, source, x, y, x1=x1, y1=y1, x2=x2, y2=y2, **skips)
    else:
        rows = _cut(source, x1, y1, width, height)
        if _bits(source) < bits:
            rows = [_widen(row, _bits(source), bits) for row in rows]
        _paste(dest, x, y, width, rows, skip_source_index, skip_dest_index)


def readinto(
    bitmap: Any,
    file: BinaryIO,
    bits_per_pixel: int,
    element_size: int = 1,
    reverse_pixels_in_element: bool = False,
    swap_bytes_in_element: bool = False,
    reverse_rows: bool = False,
) -> None:
    bits = _bits(bitmap)
    if element_size not in (1, 2, 4) or bits_per_pixel not in (1, 2, 4, 8, 16, 24, 32):
        raise ValueError("invalid element_size or bits_per_pixel")
    if bits not in _PACKED or bits_per_pixel > bits or swap_bytes_in_element:
        options = reverse_pixels_in_element, swap_bytes_in_element, reverse_rows
        bitmaptools.readinto(bitmap, file, bits_per_pixel, element_size, *options)
        return
    used = bitmap.width * bits_per_pixel
    size = -(-used // (8 * element_size)) * element_size
    rows = []
    for _ in range(bitmap.height):
        data = file.read(size)
        if len(data) < size:
            raise EOFError
        if not reverse_pixels_in_element:
            data = data.translate(_mirrored(bits_per_pixel))
        rows.append(_widen(int.from_bytes(data) >> 8 * size - used, bits_per_pixel, bits))
    bitmap.dirty()
    _paste(bitmap, 0, 0, bitmap.width, rows[::-1] if reverse_rows else rows, None, None)


def _bits(bitmap: Any) -> int:
    if not isinstance(bitmap, displayio.Bitmap):
        raise TypeError(f"bitmap must be of type Bitmap, not {type(bitmap).__name__}")
    return packing(bitmap).bits


def _region(bitmap: Any, x1: int, y1: int, x2: int | None, y2: int | None) -> tuple[int, ...]:
    width, height = bitmap.width, bitmap.height
    return (
        whole("x1", x1, 0, width),
        whole("y1", y1, 0, height),
        width if x2 is None else whole("x2", x2, x1, width),
        height if y2 is None else whole("y2", y2, y1, height),
    )


def _span(bits: int, x: int, width: int) -> tuple[int, int, int, struct.Struct]:
    """The first word of a run of pixels, the count of words, the bits after it, and their form."""
    start, end = x * bits, (x + width) * bits
    count = (end + 31) // 32 - start // 32
    return start // 32, count, -end % 32, _words(count)


def _cut(bitmap: Any, x: int, y: int, width: int, height: int) -> list[int]:
    data, stride, bits = packing(bitmap)
    first, count, spare, words = _span(bits, x, width)
    mask = (1 << width * bits) - 1
    return [
        int.from_bytes(words.pack(*data[at : at + count])) >> spare & mask
        for at in range(y * stride + first, (y + height) * stride, stride)
    ]


def _paste(
    bitmap: Any, x: int, y: int, width: int, rows: list[int], skip: int | None, keep: int | None
) -> None:
    """Write rows, except their pixels of value `skip` and over pixels of value `keep`."""
    data, stride, bits = packing(bitmap)
    first, count, spare, words = _span(bits, x, width)
    ones, full = _ones(width, bits) << spare, (1 << bits) - 1
    at = y * stride + first
    for row in rows:
        new, old = row << spare, int.from_bytes(words.pack(*data[at : at + count]))
        chosen = ones
        if skip is not None:
            chosen &= _unlike(new, skip, ones, bits)
        if keep is not None:
            chosen &= _unlike(old, keep, ones, bits)
        old ^= (old ^ new) & chosen * full
        data[at : at + count] = array(data.typecode, words.unpack(old.to_bytes(4 * count)))
        at += stride


def _unlike(row: int, value: int, ones: int, bits: int) -> int:
    """The low bit of each pixel that is not `value`."""
    if not 0 <= value < 1 << bits:
        return ones
    row ^= value * ones
    if bits > 2:
        row |= row >> 2
    return row | row >> 1 if bits > 1 else row


def _widen(row: int, bits: int, wider: int) -> int:
    """The same digits in a larger base."""
    if bits == 1:
        return int(f"{row:b}", 1 << wider)
    return row if bits == wider else int(f"{row:x}".translate(_HEX_TO_BASE_4), 16)


_HEX_TO_BASE_4 = {ord(f"{digit:x}"): f"{digit >> 2}{digit & 3}" for digit in range(16)}


@cache
def _ones(width: int, bits: int) -> int:
    """A row of pixels of value 1."""
    return ((1 << width * bits) - 1) // ((1 << bits) - 1)


@cache
def _words(count: int) -> struct.Struct:
    return struct.Struct(f">{count}I")


@cache
def _mirrored(bits: int) -> bytes:
    """Each byte with its pixels in the other order."""
    mask = (1 << bits) - 1
    return bytes(
        sum((byte >> shift & mask) << 8 - bits - shift for shift in range(0, 8, bits))
        for byte in range(256)
    )
