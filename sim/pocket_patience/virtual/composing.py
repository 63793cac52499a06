"""Composes an area of the display a line at a time, where Blinka goes pixel by pixel.

Blinka still decides which areas to send and where each layer lies. It also draws any layer
but a TileGrid with a palette, and the tests hold that its own composing gives the same pixels.
"""

from collections.abc import Callable
from functools import lru_cache, partial
from typing import Any, NamedTuple

from pocket_patience.virtual import blinka, planes
from pocket_patience.virtual.blinka import Placing
from pocket_patience.virtual.panel import Pixels, widen
from pocket_patience.virtual.planes import Box

_BIT_TO_BYTE = bytes.maketrans(b"01", b"\0\xff")


class _Patch(NamedTuple):
    """One layer's part of the area, in planes: RGB565's two bytes, and 255 where it is solid."""

    box: Box
    high: bytearray
    low: bytearray
    solid: bytearray


class _Copy(NamedTuple):
    """One layer's part of the area as it was at the refresh, and whether it hides all the rest."""

    patch: Callable[[], _Patch]
    hides_the_rest: bool


def compose(display: blinka.BusDisplay, area: Box, deep: bool) -> Pixels:
    """The pixels of an area, as they are sent: of three bytes each if `deep`, and else of two."""
    _, _, width, height = area
    copies = []
    for layer in blinka.shown_layers(display.root_group, area):
        placing = blinka.placing(layer)
        copy = _from_grid(layer, placing, area) if placing else _from_blinka(display, layer, area)
        if copy:
            copies.append(copy)
            if copy.hides_the_rest:
                break
    return Pixels((2 + deep) * width * height, partial(_overlaid, copies, width, height, deep))


def _overlaid(copies: list[_Copy], width: int, height: int, deep: bool) -> bytearray:
    high, low = bytearray(width * height), bytearray(width * height)
    for copy in reversed(copies):
        patch = copy.patch()
        for plane, part in (high, patch.high), (low, patch.low):
            if 0 in patch.solid:
                part = planes.merged(planes.cut(plane, width, patch.box), part, patch.solid)
            planes.paste(plane, width, patch.box, part)
    return widen(high, low, blue_first=True) if deep else planes.side_by_side([high, low])


def _from_blinka(display: blinka.BusDisplay, layer: Any, area: Box) -> _Copy | None:
    pixels, drawn = display.draw(layer, area)
    if not drawn:
        return None
    _, _, width, height = area
    solid = bytearray(f"{drawn:0{width * height}b}".encode()[::-1].translate(_BIT_TO_BYTE))
    patch = _Patch((0, 0, width, height), pixels[0::2], pixels[1::2], solid)
    return _Copy(lambda: patch, 0 not in solid)


def _from_grid(grid: Any, placing: Placing, area: Box) -> _Copy | None:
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
    (left, indent), (top, drop) = divmod(x, scale), divmod(y, scale)
    across, down = -(-(indent + width) // scale), -(-(drop + height) // scale)
    part = _part(grid, (left, top, across, down))
    tables = _, _, to_solid = _tables(blinka.colours(grid.pixel_shader))

    def patch() -> _Patch:
        values = part
        if scale > 1:
            large = planes.enlarged(part, across, scale)
            values = planes.cut(large, across * scale, (indent, drop, width, height))
        values = planes.turned(values, width, flip_x, flip_y, transposed)
        return _Patch(box, *map(values.translate, tables))

    return _Copy(patch, box[2:] == area[2:] and 0 not in part.translate(to_solid))


def _part(grid: Any, box: Box) -> bytearray:
    """The values that a box of a grid shows, tile by tile."""
    x, y, width, height = box
    bitmap, tile_width, tile_height = grid.bitmap, grid.tile_width, grid.tile_height
    part = bytearray(width * height)
    for row, top, down, to_y in _spans(y, height, tile_height):
        for column, left, across, to_x in _spans(x, width, tile_width):
            tile_y, tile_x = divmod(blinka.tile(grid, column, row), bitmap.width // tile_width)
            source = tile_x * tile_width + left, tile_y * tile_height + top, across, down
            values = blinka.values(bitmap, source)
            if len(values) == len(part):
                return values
            planes.paste(part, width, (to_x, to_y, across, down), values)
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
