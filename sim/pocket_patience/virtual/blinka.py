"""Blinka's display modules, without a computer's own pins, thread or clock.

Every use of Blinka's private parts is in this file, which is why its version is pinned.
"""

import os
import sys
import threading
from array import array
from collections.abc import Callable
from functools import partial
from types import SimpleNamespace
from typing import Any, NamedTuple, Self

from pocket_patience.virtual import pins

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
    """`encode` may change the bytes of RGB565 pixels on their way to the bus."""

    encode: Callable[[bytes], bytes] | None = None

    def __new__(cls, *args: Any, **options: Any) -> Self:
        return object.__new__(cls)  # Blinka counts displays by the process, not by the board

    def _refresh_area(self, area: Any) -> bool:
        """Blinka's, for 16 bits only. Its own spends longer clearing buffers than filling them."""
        core, clipped = self._core, Area()
        if core.clip_area(area, clipped):
            size = clipped.size()
            core.set_region_to_update(clipped)
            buffer, mask = bytearray(2 * (size + size % 2)), bytearray(4 * (size // 32 + 1))
            core.fill_area(clipped, memoryview(mask).cast("I"), memoryview(buffer).cast("I"))
            if not core.bus_free():
                return False
            pixels = bytes(buffer[: 2 * size])
            core.begin_transaction()
            self._send_pixels(self.encode(pixels) if self.encode else pixels)  # type: ignore[no-untyped-call]
            core.end_transaction()
        return True


class Packing(NamedTuple):
    """A Bitmap's own memory: 32-bit words, `stride` of them a row, and `bits` a pixel."""

    words: "array[int]"
    stride: int
    bits: int


def packing(bitmap: Any) -> Packing:
    return Packing(bitmap._data, bitmap._stride, bitmap._bits_per_value)


def swap_ends(words: "array[int]") -> "array[int]":
    """Turn words, in place, between this computer's byte order and leftmost pixel first."""
    if sys.byteorder == "little":
        words.byteswap()
    return words


class Bitmap(displayio.Bitmap):
    def __init__(self, width: int, height: int, value_count: int) -> None:
        super().__init__(width, height, value_count)
        if self._bits_per_value < 8:  # Blinka's words may take 8 bytes, which are slow to convert
            self._data: Any = array("I", bytes(4 * self._stride * height))

    @property
    def bits_per_value(self) -> int:
        return self._bits_per_value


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


class Job(NamedTuple):
    """One layer's part of one area: the arguments of Blinka's innermost loop."""

    buffer: memoryview
    mask: memoryview
    colours: list[int]
    opaque: list[bool]
    geometry: tuple[int, ...]
    grid: Any
    bitmap: Any

    @property
    def scale(self) -> int:
        return int(self.grid._absolute_transform.scale)

    @property
    def tile_count(self) -> int:
        return int(self.grid._tiles_in_bitmap)

    def rows(self, top: int, bottom: int) -> tuple[bytes, int]:
        """The bitmap's packed rows, and its bits a pixel."""
        bitmap = self.bitmap
        if isinstance(bitmap, displayio.Bitmap):
            words, stride, bits = packing(bitmap)
            return swap_ends(array("I", words[top * stride : bottom * stride])).tobytes(), bits
        rows = []
        for y in range(top, bottom):
            bitmap._file.seek(bitmap._data_offset + (bitmap.height - 1 - y) * bitmap._stride)
            rows.append(bitmap._file.read(bitmap._stride).ljust(bitmap._stride, b"\0"))
        return b"".join(rows), bitmap._bits_per_pixel


def compose_with(fill: Callable[[Job], bool | None]) -> None:
    """Offer each job to `fill` first. It answers None to leave one to Blinka."""

    def either(blinkas_own: Callable[..., bool], *arguments: Any) -> bool:
        covered = fill(Job(*arguments))
        return blinkas_own(*arguments) if covered is None else covered

    loops: Any = displayio._tilegrid
    loops._can_fill_pixels = _can_fill_pixels
    loops._fill_pixels = partial(either, loops._fill_pixels)
    loops._fill_pixels_ondisk = partial(either, loops._fill_pixels_ondisk)


def _can_fill_pixels(colorspace: Any, bitmap: Any, shader: Any) -> bool:
    """Blinka's own test would turn our Bitmap away for being a subclass."""
    simple = type(shader) is displayio.Palette and not shader.dither and colorspace.depth == 16
    return simple and isinstance(bitmap, displayio.Bitmap) and bitmap._bits_per_value <= 8
