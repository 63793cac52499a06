"""Blinka's display modules, without a computer's own pins, thread or clock.

Every use of Blinka's private parts is in this file, which is why its version is pinned.
"""

import os
import threading
from array import array
from collections.abc import Iterator
from types import SimpleNamespace
from typing import Any, NamedTuple, Self, SupportsBytes, cast

from pocket_patience.virtual import pins, planes
from pocket_patience.virtual.planes import Box

os.environ["BLINKA_OS_AGNOSTIC"] = "1"  # or it would look for real pins on this computer

# As it is imported, displayio starts a thread to refresh displays. A browser has no threads.
_start, threading.Thread.start = threading.Thread.start, lambda self: None  # type: ignore[method-assign]
try:
    import displayio  # it must come before the others

    # isort: split
    import bitmaptools
    import busdisplay
    import fontio
    import fourwire
    import vectorio
    from displayio._area import Area
finally:
    threading.Thread.start = _start  # type: ignore[method-assign]

__all__ = ["bitmaptools", "busdisplay", "displayio", "fontio", "fourwire", "vectorio"]


def _detach(bus: Any, display: Any) -> None:
    bus.digitalio = pins
    bus.time = display.time = SimpleNamespace(sleep=lambda seconds: None, monotonic=lambda: 0.0)


displayio._stop_background()
_detach(fourwire, busdisplay)


class BusDisplay(busdisplay.BusDisplay):
    def __new__(cls, *args: Any, **options: Any) -> Self:
        return object.__new__(cls)  # Blinka counts displays by the process, not by the board

    def compose(self, area: Box) -> SupportsBytes:
        """The pixels to send for an area. These are Blinka's own."""
        root = Group() if self.root_group is None else self.root_group
        return bytes(self.draw(root, area)[0])

    def draw(self, layer: Any, area: Box) -> tuple[bytearray, int]:
        """Blinka's RGB565 for one layer or group, and a bit for each pixel that it has drawn."""
        x, y, width, height = area
        size = width * height
        buffer, mask = bytearray(2 * (size + size % 2)), bytearray(4 * (size // 32 + 1))
        words = memoryview(mask).cast("I"), memoryview(buffer).cast("I")
        layer._fill_area(self._core.colorspace, Area(x, y, x + width, y + height), *words)
        return buffer[: 2 * size], int.from_bytes(mask, "little")

    def _refresh_area(self, area: Any) -> bool:
        """Blinka's, but in one piece, and with the pixels of `compose`."""
        core, clipped = self._core, Area()
        if core.clip_area(area, clipped):
            core.set_region_to_update(clipped)
            pixels = self.compose((clipped.x1, clipped.y1, clipped.width(), clipped.height()))
            if not core.bus_free():
                return False
            core.begin_transaction()
            self._send_pixels(pixels)  # type: ignore[no-untyped-call]
            core.end_transaction()
        return True


class Bitmap(displayio.Bitmap):
    """Where Blinka packs several pixels into a byte, this has one in each: see `plane`."""

    _data: Any

    def _from_buffer(self, width: int, height: int, bits: int, data: Any, read_only: bool) -> None:
        data = bytearray(width * height) if bits <= 8 else array("H", [0]) * (width * height)
        super()._from_buffer(width, height, bits, data, read_only)

    @property
    def bits_per_value(self) -> int:
        return self._bits_per_value

    def fill(self, value: int) -> None:
        self.dirty()
        self._data[:] = array("H" if self._bits_per_value > 8 else "B", [value]) * len(self._data)

    def _get_pixel(self, x: int, y: int) -> int:
        inside = 0 <= x < self._bmp_width and 0 <= y < self._bmp_height
        return self._data[y * self._bmp_width + x] if inside else 0

    def _write_pixel(self, x: int, y: int, value: int) -> None:
        self._data[y * self._bmp_width + x] = value


def plane(bitmap: Bitmap) -> bytearray:
    """The memory of a Bitmap of up to 8 bits a pixel."""
    data: bytearray = bitmap._data
    return data


def soil(bitmap: Bitmap, box: Box) -> None:
    """As `bitmap.dirty`, but quicker: the box must lie inside it, and not be empty."""
    x, y, width, height = box
    area, right, bottom = bitmap._dirty_area, x + width, y + height
    if area.x1 == area.x2 or area.y1 == area.y2:
        area.x1, area.y1, area.x2, area.y2 = x, y, right, bottom
    elif x < area.x1 or y < area.y1 or right > area.x2 or bottom > area.y2:
        area.union(Area(x, y, right, bottom), area)


class TileGrid(displayio.TileGrid):
    """With a board's dirty areas."""

    @property
    def tile_count(self) -> int:
        return self._tiles_in_bitmap

    def _finish_refresh(self) -> None:
        self._needs_refresh = False  # Blinka would draw it all again after a full refresh
        super()._finish_refresh()  # type: ignore[no-untyped-call]

    def _get_previous_area(self, area: Any) -> bool:
        self._previous_area.copy_into(area)  # Blinka adds where it was never drawn
        return not area.empty()


class Group(displayio.Group):
    """With a board's dirty areas, and its way of hiding a new member of a hidden group."""

    def _layer_update(self, index: int) -> None:
        super()._layer_update(index)  # type: ignore[no-untyped-call]
        layer = self._layers[index]
        if isinstance(layer, displayio.Group | displayio.TileGrid):
            layer._set_hidden_by_parent(self._hidden_group or self._hidden_by_parent)

    def _get_previous_area(self, area: Any) -> bool:
        """A board leaves shapes out of this: take the group away, and they stay on the panel."""
        layers = self._layers
        self._layers = [layer for layer in layers if not isinstance(layer, Rectangle)]
        drawn = super()._get_previous_area(area)
        self._layers = layers
        return drawn


class Rectangle(vectorio.Rectangle):
    """With a board's dirty areas."""

    in_group = False

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self._pending_dirty_areas.clear()

    def _update_transform(self, group_transform: Any) -> None:
        super()._update_transform(group_transform)
        self.in_group = group_transform is not None
        if not self.in_group:
            self._pending_dirty_areas.clear()  # they are of no screen
            self._refresh_current_area.x2 = self._refresh_current_area.x1


def shown_layers(group: Any, box: Box) -> Iterator[Any]:
    """All that a group may show in a box, from the top down. The group may be None."""
    if group is None or group._hidden_group:
        return
    x, y, width, height = box
    for layer in reversed(group._layers):
        if isinstance(layer, displayio.Group):
            yield from shown_layers(layer, box)
        elif not isinstance(layer, displayio.TileGrid):
            yield layer
        elif not (layer._hidden_tilegrid or layer._hidden_by_parent):
            area = layer._current_area
            if x < area.x2 and area.x1 < x + width and y < area.y2 and area.y1 < y + height:
                yield layer


class Placing(NamedTuple):
    """How a TileGrid lies on the display, along the display's own axes."""

    corners: tuple[int, int, int, int]
    flip_x: bool
    flip_y: bool
    transposed: bool
    scale: int


def placing(layer: Any) -> Placing | None:
    """None for any layer but a TileGrid that shows a byte a pixel through a plain palette."""
    if not isinstance(layer, displayio.TileGrid):
        return None
    bitmap: Any = layer._bitmap
    bits = bitmap._bits_per_value if isinstance(bitmap, Bitmap) else 32
    if isinstance(bitmap, displayio.OnDiskBitmap):
        bits = bitmap._bits_per_pixel
    shader = layer._pixel_shader
    if bits > 8 or type(shader) is not displayio.Palette or shader._dither:
        return None
    area, outer = layer._current_area, cast(Any, layer._absolute_transform)
    transposed = layer._transpose_xy != outer.transpose_xy
    flip_x, flip_y = (
        (layer._flip_y, layer._flip_x) if transposed else (layer._flip_x, layer._flip_y)
    )
    corners = area.x1, area.y1, area.x2, area.y2
    return Placing(
        corners, flip_x != (outer.dx < 0), flip_y != (outer.dy < 0), transposed, outer.scale
    )


def colours(palette: Any) -> tuple[int | None, ...]:
    """None for each that is see-through."""
    return tuple([None if colour.transparent else colour.rgb888 for colour in palette._colors])


def tile(grid: Any, column: int, row: int) -> int:
    return int(grid._tiles[row * grid._width_in_tiles + column])


def values(bitmap: Any, box: Box) -> bytearray:
    """A box of a Bitmap or an OnDiskBitmap, as a plane. Below the last row there are zeros."""
    x, y, width, height = box
    if y >= bitmap.height:
        return bytearray(width * height)
    if isinstance(bitmap, Bitmap):
        return planes.cut(bitmap._data, bitmap._bmp_width, box)
    stride, bits, rows = bitmap._stride, bitmap._bits_per_pixel, []
    for row in range(y, y + height):
        bitmap._file.seek(bitmap._data_offset + (bitmap.height - 1 - row) * stride)
        rows.append(bitmap._file.read(stride).ljust(stride, b"\0"))
    whole_rows = planes.unpacked(b"".join(rows), bits)
    return planes.cut(whole_rows, stride * 8 // bits, (x, 0, width, height))
