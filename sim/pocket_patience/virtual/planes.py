"""Pictures of one byte a pixel, row after row. Slices move them a whole line at a time."""

from functools import cache, lru_cache
from struct import Struct

Box = tuple[int, int, int, int]  # x, y, width, height


def cut(plane: bytearray, stride: int, box: Box) -> bytearray:
    """A box, as a plane of its own."""
    x, y, width, height = box
    if width == stride:
        return plane[y * stride : (y + height) * stride]
    return bytearray().join(_rows(stride, width, height).unpack_from(plane, y * stride + x))


def paste(plane: bytearray, stride: int, box: Box, part: bytearray) -> None:
    x, y, width, height = box
    start, end = y * stride + x, (y + height) * stride
    if width == stride:
        plane[start:end] = part
    elif height <= width:
        for row in range(0, len(part), width):
            plane[start : start + width] = part[row : row + width]
            start += stride
    else:
        for column in range(width):
            plane[start + column : end : stride] = part[column::width]


def fill(plane: bytearray, stride: int, box: Box, value: int) -> None:
    x, y, width, height = box
    first, end, run = y * stride + x, (y + height) * stride, bytearray([value]) * max(width, height)
    if height <= width:
        for start in range(first, end, stride):
            plane[start : start + width] = run
    else:
        for start in range(first, first + width):
            plane[start:end:stride] = run


def turned(plane: bytearray, width: int, flip_x: bool, flip_y: bool, transpose: bool) -> bytearray:
    """Flipped, and then with its rows for columns."""
    if flip_y:  # upside down, which flips it both ways
        plane, flip_x = plane[::-1], not flip_x
    if not (flip_x or transpose):
        return plane
    if width * width < len(plane):
        columns = [plane[x::width] for x in range(width)][:: -1 if flip_x else 1]
        return bytearray().join(columns) if transpose else side_by_side(columns)
    rows = [plane[start : start + width] for start in range(0, len(plane), width)]
    if flip_x:
        rows = [row[::-1] for row in rows]
    return side_by_side(rows) if transpose else bytearray().join(rows)


def enlarged(plane: bytearray, width: int, scale: int) -> bytearray:
    wide, width = side_by_side([plane] * scale), width * scale
    return bytearray().join(wide[at : at + width] * scale for at in range(0, len(wide), width))


def merged(old: bytearray, new: bytearray, chosen: bytearray) -> bytearray:
    """`new` where `chosen` is 255, and `old` where it is 0."""
    pixels = int.from_bytes(old)
    pixels ^= (pixels ^ int.from_bytes(new)) & int.from_bytes(chosen)
    return bytearray(pixels.to_bytes(len(old)))


def unpacked(packed: bytes, bits: int, leftmost_high: bool = True) -> bytearray:
    """From several pixels a byte."""
    shifts = range(8 - bits, -1, -bits) if leftmost_high else range(0, 8, bits)
    data = bytearray(packed)
    return side_by_side([data.translate(_picker(bits, shift)) for shift in shifts])


def side_by_side(columns: list[bytearray]) -> bytearray:
    width = len(columns)
    plane = bytearray(width * len(columns[0]))
    for x, column in enumerate(columns):
        plane[x::width] = column
    return plane


@lru_cache(maxsize=1024)
def _rows(stride: int, width: int, height: int) -> Struct:
    """Takes the rows of a box in one call, and skips what lies between them."""
    return Struct(f"{stride - width}x".join([f"{width}s"] * height))


@cache
def _picker(bits: int, shift: int) -> bytes:
    return bytes(byte >> shift & (1 << bits) - 1 for byte in range(256))
