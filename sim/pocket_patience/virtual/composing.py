"""Composes an area of the display a line at a time, where Blinka goes pixel by pixel.

Blinka still decides which areas to send and where each layer lies. It also draws any layer
but a TileGrid with a palette, and the tests hold that its own composing gives the same pixels.
"""

from functools import lru_cache
from typing import Any, NamedTuple

from pocket_patience.virtual import blinka, planes
from pocket_patience.virtual.blinka import Placing
from pocket_patience.virtual.planes import Box

_BIT_TO_BYTE = bytes.maketrans(b"01", b"\0\xff")


class _Patch(NamedTuple):
    """One layer's part of the area, in planes: RGB565's two bytes, and 255 where it is solid."""

    box: Box
    high: bytearray
    low: bytearray
    solid: bytearray


def compose(display: blinka.BusDisplay, area: Box) -> bytes:
    """The pixels of an area, as they are sent."""
    _, _, width, height = area
    patches = []
    for layer in blinka.shown_layers(display.root_group):
        placing = blinka.placing(layer)
        patch = _from_grid(layer, placing, area) if placing else _from_blinka(display, layer, area)
        if patch:
            patches.append(patch)
            if len(patch.solid) == width * height and 0 not in patch.solid:
                break  # it hides all the rest
    high, low = bytearray(width * height), bytearray(width * height)
    for patch in reversed(patches):
        for plane, part in (high, patch.high), (low, patch.low):
            if 0 in patch.solid:
                part = planes.merged(planes.cut(plane, width, patch.box), part, patch.solid)
            planes.paste(plane, width, patch.box, part)
    return bytes(planes.side_by_side([high, low]))


def _from_blinka(display: blinka.BusDisplay, layer: Any, area: Box) -> _Patch | None:
    pixels, drawn = display.draw(layer, area)
    if not drawn:
        return None
    _, _, width, height = area
    solid = bytearray(f"{drawn:0{width * height}b}".encode()[::-1].translate(_BIT_TO_BYTE))
    return _Patch((0, 0, width, height), pixels[0::2], pixels[1::2], solid)


def _from_grid(grid: Any, placing: Placing, area: Box) -> _Patch | None:
    x, y, width, height = area
    (x1, y1, x2, y2), flip_x, flip_y, transposed, scale = placing
    left, top, right, bottom = max(x, x1), max(y, y1), min(x + width, x2), min(y + height, y2)
    if left >= right or top >= bottom:
        return None
    box = left - x, top - y, right - left, bottom - top
    # The same box as the grid sees it, from its own first pixel.
    x, y = x2 - right if flip_x else left - x1, y2 - bottom if flip_y else top - y1
    _, _, width, height = box
    if transposed:
        x, y, width, height, flip_x, flip_y = y, x, height, width, flip_y, flip_x
    values = _enlarged_part(grid, (x, y, width, height), scale)
    values = planes.turned(values, width, flip_x, flip_y, transposed)
    return _Patch(box, *map(values.translate, _tables(blinka.colours(grid.pixel_shader))))


def _enlarged_part(grid: Any, box: Box, scale: int) -> bytearray:
    if scale == 1:
        return _part(grid, box)
    x, y, width, height = box
    (left, indent), (top, drop) = divmod(x, scale), divmod(y, scale)
    across, down = -(-(indent + width) // scale), -(-(drop + height) // scale)
    large = planes.enlarged(_part(grid, (left, top, across, down)), across, scale)
    return planes.cut(large, across * scale, (indent, drop, width, height))


def _part(grid: Any, box: Box) -> bytearray:
    """The values that a box of a grid shows, tile by tile."""
    x, y, width, height = box
    bitmap, tile_width, tile_height = grid.bitmap, grid.tile_width, grid.tile_height
    part = bytearray(width * height)
    for row, top, down, to_y in _spans(y, height, tile_height):
        for column, left, across, to_x in _spans(x, width, tile_width):
            tile_y, tile_x = divmod(blinka.tile(grid, column, row), bitmap.width // tile_width)
            source = tile_x * tile_width + left, tile_y * tile_height + top, across, down
            planes.paste(part, width, (to_x, to_y, across, down), blinka.values(bitmap, source))
    return part


def _spans(start: int, length: int, size: int) -> list[tuple[int, int, int, int]]:
    """For each tile on a stretch: its number, how far in, how many pixels, and how many before."""
    spans, done = [], 0
    while done < length:
        number, inset = divmod(start + done, size)
        count = min(size - inset, length - done)
        spans.append((number, inset, count, done))
        done += count
    return spans


@lru_cache(maxsize=256)
def _tables(colours: tuple[int | None, ...]) -> list[bytes]:
    """From a value to each of a patch's planes."""
    high, low, solid = bytearray(256), bytearray(256), bytearray(256)
    for value, colour in enumerate(colours[:256]):
        if colour is not None:
            red, green, blue = colour.to_bytes(4)[1:]
            high[value], low[value] = red & 0xF8 | green >> 5, green << 3 & 0xE0 | blue >> 3
            solid[value] = 255
    return [bytes(high), bytes(low), bytes(solid)]
