"""Speeds up the innermost loop of Blinka's composing, which goes pixel by pixel.

Blinka still decides what to draw and where. A large layer of one tile is then laid down with
slices and `bytes.translate`; anything else is left to Blinka's own loop.
"""

import struct
from functools import cache

from pocket_patience.virtual.blinka import Job, compose_with

# In a plane of palette indices: a pixel that is see-through, and one that is not this layer's.
_CLEAR, _OTHER = 254, 255
_FEWEST_PIXELS = 200
_LEAST_SHARE = 16  # the fast path's cost goes by the whole area, not by the layer's part of it
_BIT_TO_BYTE = bytes.maketrans(b"01", b"\0\xff")
_DRAWN_TO_BIT = b"1" * _CLEAR + b"00"


def _fill(job: Job) -> bool | None:
    """True if the layer left none of its area see-through, and None to leave it to Blinka."""
    buffer, mask, colours, opaque, geometry, grid, bitmap = job
    start, x_step, y_step, x_shift, y_shift, left, right, top, bottom = geometry
    size, count = len(buffer), right - left
    large = count * (bottom - top) >= max(_FEWEST_PIXELS, size // _LEAST_SHARE)
    # A column of tiles that all show the one bitmap is that bitmap over and over.
    if not large or len(colours) > 16 or job.tile_count > 1 or grid.width > 1:
        return None
    scale = job.scale
    above = top - top % (scale * bitmap.height)
    top, bottom = top - above, bottom - above
    if bottom > scale * bitmap.height:
        return None

    first, last = top // scale, (bottom - 1) // scale
    packed, bits = job.rows(first, last + 1)
    shown = [value if solid else _CLEAR for value, solid in enumerate(opaque)]
    pixels = _unpack(packed, bits, scale, bytes(shown).ljust(256, bytes([_CLEAR])))
    stride = len(pixels) // (last + 1 - first)

    plane = bytearray([_OTHER]) * size
    at = start + y_shift * y_step + x_shift * x_step + min(0, (count - 1) * x_step)
    rows = [pixels[source : source + count] for source in range(left, len(pixels), stride)]
    if x_step < 0:
        rows = [row[::-1] for row in rows]
    step, length = abs(x_step), count * abs(x_step)
    for y in range(top, bottom):
        plane[at : at + length : step] = rows[y // scale - first]
        at += y_step
    return _lay(bytes(plane), colours, buffer.cast("B"), mask.cast("B"))


def _lay(plane: bytes, colours: list[int], buffer: memoryview, mask: memoryview) -> bool:
    """Colour the pixels that no layer above has taken. `mask` has a bit for each that is taken."""
    size = len(plane)
    if taken := int.from_bytes(mask, "little"):
        above = f"{taken:0{size}b}".encode().translate(_BIT_TO_BYTE)
        plane = (int.from_bytes(plane, "little") | int.from_bytes(above)).to_bytes(size, "little")
    table = struct.pack(f"={len(colours)}H", *colours).ljust(512, b"\0")
    words = bytearray(2 * size)
    words[0::2], words[1::2] = plane.translate(table[0::2]), plane.translate(table[1::2])
    if taken:
        buffer[:] = (int.from_bytes(buffer) | int.from_bytes(words)).to_bytes(2 * size)
    else:
        buffer[:] = words
    mask[:] = (taken | int(plane[::-1].translate(_DRAWN_TO_BIT), 2)).to_bytes(len(mask), "little")
    return _CLEAR not in plane


def _unpack(packed: bytes, bits: int, scale: int, shown: bytes) -> bytearray:
    """One byte a pixel, as `shown` translates it, and each `scale` times."""
    step = 8 // bits * scale
    pixels = bytearray(len(packed) * step)
    for place in range(step):
        pixels[place::step] = packed.translate(_picker(bits, place // scale).translate(shown))
    return pixels


@cache
def _picker(bits: int, place: int) -> bytes:
    return bytes(byte >> 8 - bits * (place + 1) & (1 << bits) - 1 for byte in range(256))


def install() -> None:
    """Put the fast paths into Blinka, once."""
    compose_with(_fill)
