"""`bitmaptools` with a board's errors, and a line at a time where Blinka's goes by the pixel."""

from functools import cache
from typing import Any, BinaryIO

from pocket_patience.virtual import planes
from pocket_patience.virtual.blinka import Bitmap, bitmaptools, plane, soil
from pocket_patience.virtual.layers import whole


def fill_region(dest_bitmap: Any, x1: int, y1: int, x2: int, y2: int, value: int) -> None:
    bits = _bits(dest_bitmap)
    if not 0 <= value < 1 << bits:
        raise ValueError("out of range of target")
    box = _, _, width, height = _region(dest_bitmap, x1, y1, x2, y2)
    if bits > 8:
        bitmaptools.fill_region(dest_bitmap, x1, y1, x2, y2, value)
    elif width and height:
        soil(dest_bitmap, box)
        planes.fill(plane(dest_bitmap), dest_bitmap.width, box, value)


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
    stride = dest.width
    whole("x", x, 0, stride)
    whole("y", y, 0, dest.height)
    _, _, width, height = _region(source, x1, y1, x2, y2)
    if bits < _bits(source):
        raise ValueError("source palette too large")
    width, height = min(width, stride - x), min(height, dest.height - y)
    if not (width and height):
        return
    box = x, y, width, height
    soil(dest, box)
    if bits > 8:
        skips = {"skip_source_index": skip_source_index, "skip_dest_index": skip_dest_index}
        bitmaptools.blit(dest, source, x, y, x1=x1, y1=y1, x2=x2, y2=y2, **skips)
        return
    new = planes.cut(plane(source), source.width, (x1, y1, width, height))
    if skip_source_index is not None or skip_dest_index is not None:
        old = planes.cut(plane(dest), stride, box)
        if skip_source_index is not None:
            new = planes.merged(old, new, new.translate(_all_but(skip_source_index)))
        if skip_dest_index is not None:
            new = planes.merged(old, new, old.translate(_all_but(skip_dest_index)))
    planes.paste(plane(dest), stride, box, new)


def readinto(
    bitmap: Any,
    file: BinaryIO,
    bits_per_pixel: int,
    element_size: int = 1,
    reverse_pixels_in_element: bool = False,
    swap_bytes_in_element: bool = False,
    reverse_rows: bool = False,
) -> None:
    bits, width, height = _bits(bitmap), bitmap.width, bitmap.height
    if element_size not in (1, 2, 4) or bits_per_pixel not in (1, 2, 4, 8, 16, 24, 32):
        raise ValueError("invalid element_size or bits_per_pixel")
    if not (bits_per_pixel <= bits <= 8 and width and height) or swap_bytes_in_element:
        options = reverse_pixels_in_element, swap_bytes_in_element, reverse_rows
        bitmaptools.readinto(bitmap, file, bits_per_pixel, element_size, *options)
        return
    size = -(-width * bits_per_pixel // (8 * element_size)) * element_size
    data = file.read(size * height)
    if len(data) < size * height:
        raise EOFError
    box = 0, 0, width, height
    padded = planes.unpacked(data, bits_per_pixel, reverse_pixels_in_element)
    pixels = planes.cut(padded, size * 8 // bits_per_pixel, box)
    plane(bitmap)[:] = planes.turned(pixels, width, False, reverse_rows, False)
    soil(bitmap, box)


def _bits(bitmap: Any) -> int:
    if not isinstance(bitmap, Bitmap):
        raise TypeError(f"bitmap must be of type Bitmap, not {type(bitmap).__name__}")
    return bitmap.bits_per_value


def _region(bitmap: Any, x1: int, y1: int, x2: int | None, y2: int | None) -> planes.Box:
    width, height = bitmap.width, bitmap.height
    if type(x1) is type(y1) is type(x2) is type(y2) is int and (
        0 <= x1 <= x2 <= width and 0 <= y1 <= y2 <= height
    ):  # as nearly always
        return x1, y1, x2 - x1, y2 - y1
    return (
        whole("x1", x1, 0, width),
        whole("y1", y1, 0, height),
        (width if x2 is None else whole("x2", x2, x1, width)) - x1,
        (height if y2 is None else whole("y2", y2, y1, height)) - y1,
    )


@cache
def _all_but(value: int) -> bytes:
    """A table that turns this value to 0, and any other to 255."""
    return bytes(0 if each == value else 255 for each in range(256))
