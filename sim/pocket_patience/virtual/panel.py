"""The display controller: decodes what comes over the bus into the panel's pixels."""

import struct
from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

from pocket_patience.virtual import planes
from pocket_patience.virtual.boards import Controller
from pocket_patience.virtual.pins import Pin

if TYPE_CHECKING:
    from PIL import Image

_RESET, _READ_ID, _SLEEP_IN, _SLEEP_OUT = 0x01, 0x04, 0x10, 0x11
_INVERSION_OFF, _INVERSION_ON, _DISPLAY_OFF, _DISPLAY_ON = 0x20, 0x21, 0x28, 0x29
_SET_COLUMNS, _SET_ROWS, _WRITE, _ACCESS, _PIXEL_FORMAT = 0x2A, 0x2B, 0x2C, 0x36, 0x3A
_TURNS, _ON_ITS_SIDE, _BLUE_FIRST = 0xE0, 0x20, 0x08  # bits of _ACCESS
_AFTER_RESET_MS = 120  # until it will leave sleep
_MOST_UNDRAWN = 1000
_SLOW_LIGHT_DARK = 0.48  # the duty at which owners report darkness, at 50 kHz

# From the two bytes of an RGB565 pixel to 8-bit channels. Green lies across both.
_RED = bytes((high & 0xF8) | high >> 5 for high in range(256))
_GREEN_HIGH = bytes((high & 7) << 5 | (high & 7) >> 1 for high in range(256))
_GREEN_LOW = bytes((low >> 5) << 2 for low in range(256))
_BLUE = bytes((low & 31) << 3 | (low & 31) >> 2 for low in range(256))
_NEGATIVE = bytes(range(255, -1, -1))


def _table(change: Callable[[int], int]) -> bytes:
    return bytes(change(byte) & 255 for byte in range(256))


_TO_HIGH = _table(lambda red: red & 0xF8), _table(lambda green: green >> 5)
_TO_LOW = _table(lambda green: green << 3 & 0xE0), _table(lambda blue: blue >> 3)


def _either(one: bytes | bytearray, other: bytes | bytearray) -> bytearray:
    return bytearray((int.from_bytes(one) | int.from_bytes(other)).to_bytes(len(one)))


def widen(high: bytes | bytearray, low: bytes | bytearray, blue_first: bool = False) -> bytearray:
    """From the two planes of RGB565 to three bytes a pixel."""
    wide = bytearray(3 * len(high))
    wide[2 * blue_first :: 3] = high.translate(_RED)
    wide[1::3] = _either(high.translate(_GREEN_HIGH), low.translate(_GREEN_LOW))
    wide[2 - 2 * blue_first :: 3] = low.translate(_BLUE)
    return wide


def _narrow(pixels: bytearray) -> tuple[bytearray, bytearray]:
    """From displayio's three bytes a pixel, which have blue first, to the planes of RGB565."""
    blue, green, red = pixels[0::3], pixels[1::3], pixels[2::3]
    return (
        _either(red.translate(_TO_HIGH[0]), green.translate(_TO_HIGH[1])),
        _either(green.translate(_TO_LOW[0]), blue.translate(_TO_LOW[1])),
    )


class Pixels:
    """Bytes for the panel that are worked out only when they are asked for."""

    def __init__(self, size: int, work_out: Callable[[], bytearray]) -> None:
        self._size, self._work_out = size, work_out

    def __len__(self) -> int:
        return self._size

    def __bytes__(self) -> bytes:
        return bytes(self._work_out())


class _Write(NamedTuple):
    box: planes.Box  # of the upright panel
    on_its_side: bool  # then its rows are the box's columns, and its columns run up
    data: bytes | Pixels


class Panel:
    """`width`, `height` and `rgb()` are of the panel as it is held: upright.

    `bus_bytes` counts commands and data, and `version` goes up whenever the look may have changed.
    `rotation` is 90 or 270: which way up it is held. It shows nothing while it is `asleep`.
    With no `controller` to model, it is ready from the start.

    Writes are drawn when someone looks, so most of a script's are painted over and never drawn.
    """

    def __init__(
        self,
        size: tuple[int, int],
        bus: tuple[Pin, Pin],
        select: Pin,
        dc: Pin,
        light: Pin | None,
        *,
        controller: Controller | None = None,
        answer: Pin | None = None,
        reset: Pin | None = None,
        now: Callable[[], int] = lambda: 0,
    ) -> None:
        self.height, self.width = size
        self.wires = (*bus, answer)
        self.select = select
        self.rotation = 90
        self.bus_bytes = self.version = 0
        self._controller = controller or Controller(size, 0)
        self._needs_setting_up = controller is not None
        self._now = now
        self._dc = dc
        self._light = light
        self._rgb = (-1, b"")
        self._command = 0
        self._bounds = {_SET_COLUMNS: (0, 0), _SET_ROWS: (0, 0)}
        self.clear()
        if self._light:
            self._light.watchers.append(self._changed)
        if reset:
            reset.watchers.append(lambda: self._reset() if reset.driven == 0 else None)

    @property
    def brightness(self) -> float:
        """0 to 1. A backlight with no pin is always on."""
        if not self._light:
            return 1.0
        level = float(self._light.level or 0)
        if self._controller.slow_light and getattr(self._light.owner, "frequency", 0) > 1000:
            return max(0.0, (level - _SLOW_LIGHT_DARK) / (1 - _SLOW_LIGHT_DARK))
        return level

    def clear(self) -> None:
        """Lose the picture and the set-up, as without power."""
        self._planes = [bytearray(self.width * self.height) for _ in ("high", "low")]
        self._undrawn: list[_Write] = []
        self._reset()
        self._ready_at = 0

    def rgb(self) -> bytes:
        """Three bytes a pixel, row by row. The backlight is not applied."""
        if self._rgb[0] != self.version:
            self._rgb = self.version, self._look()
        return self._rgb[1]

    def picture(self) -> "Image.Image":
        from PIL import Image  # slow to import, and most runs take no picture

        return Image.frombytes("RGB", (self.width, self.height), self.rgb())

    def exchange(self, data: bytes, baudrate: int) -> bytes:
        self.bus_bytes += len(data)
        if not data:
            return b""
        if not self._dc.driven:
            self._obey(data[-1])
        elif self._command in self._bounds:
            self._bounds[self._command] = struct.unpack(">HH", data)
        elif self._command == _WRITE:
            self._write(data)
        elif self._command == _ACCESS:
            self._access = data[0]
        elif self._command == _PIXEL_FORMAT and data[0] & 7 == 5:
            self._bytes_a_pixel = self._controller.bytes_a_pixel
        elif self._command == _READ_ID:  # the answer starts after one idle clock
            return (self._controller.maker << 8 * len(data) >> 9).to_bytes(len(data))
        return b""

    def _reset(self) -> None:
        self.asleep, self._showing, self._inverted = True, False, False
        self._access, self._bytes_a_pixel = 0, 3
        self._ready_at = self._now() + _AFTER_RESET_MS
        if not self._needs_setting_up:
            self.asleep, self._showing, self._bytes_a_pixel = False, True, 2
        self._changed()

    def _obey(self, command: int) -> None:
        self._command = command
        if command == _RESET:
            self._reset()
        elif command in (_SLEEP_IN, _SLEEP_OUT):
            self.asleep = command == _SLEEP_IN or self._now() < self._ready_at
        elif command in (_DISPLAY_OFF, _DISPLAY_ON):
            self._showing = command == _DISPLAY_ON
        elif command in (_INVERSION_OFF, _INVERSION_ON):
            self._inverted = command == _INVERSION_ON
        else:
            return
        self._changed()

    def _look(self) -> bytes:
        if self.asleep or not self._showing:
            return bytes(3 * self.width * self.height)
        self._draw_what_shows()
        wrong, upside_down = self._access ^ self._controller.access, self.rotation != 90
        mirrored = (wrong & _TURNS).bit_count() % 2 == 1  # two flips would only turn it
        high, low = (
            planes.turned(plane, self.width, upside_down != mirrored, upside_down, False)
            for plane in self._planes
        )
        rgb = bytes(widen(high, low, bool(wrong & _BLUE_FIRST)))
        return rgb if self._inverted == self._controller.inverted else rgb.translate(_NEGATIVE)

    def _write(self, data: bytes | Pixels) -> None:
        (left, right), (top, bottom) = self._bounds[_SET_COLUMNS], self._bounds[_SET_ROWS]
        columns, rows = right - left + 1, bottom - top + 1
        on_its_side = bool(self._access & _ON_ITS_SIDE)
        across, down = (self.height, self.width) if on_its_side else (self.width, self.height)
        if right >= across or bottom >= down or len(data) != columns * rows * self._bytes_a_pixel:
            raise ValueError("pixels were sent outside the panel, or do not fill their window")
        box = left, top, columns, rows
        if on_its_side:
            box = top, self.height - 1 - right, rows, columns
        self._undrawn.append(
            _Write(box, on_its_side, data if isinstance(data, Pixels) else bytes(data))
        )
        if len(self._undrawn) == _MOST_UNDRAWN:
            self._undrawn = self._still_showing()
            if len(self._undrawn) > _MOST_UNDRAWN // 2:
                self._draw_what_shows()
        self._changed()

    def _still_showing(self) -> list[_Write]:
        """The undrawn writes that later ones have not wholly covered."""
        covered, showing = [0] * self.height, []  # a bit for each pixel of a row
        for write in reversed(self._undrawn):
            x, y, width, height = write.box
            bits, rows = (1 << width) - 1 << x, covered[y : y + height]
            if any(row & bits != bits for row in set(rows)):
                covered[y : y + height] = [row | bits for row in rows]
                showing.append(write)
        return showing[::-1]

    def _draw_what_shows(self) -> None:
        for box, on_its_side, data in self._still_showing():
            x, y, width, height = box
            pixels = bytearray(bytes(data))
            deep = len(pixels) == 3 * width * height
            parts = _narrow(pixels) if deep else (pixels[0::2], pixels[1::2])
            for plane, part in zip(self._planes, parts):
                if on_its_side:
                    start = (y + height - 1) * self.width + x
                    for column in range(height):
                        plane[start : start + width] = part[column::height]
                        start -= self.width
                else:
                    planes.paste(plane, self.width, box, part)
        self._undrawn = []

    def _changed(self) -> None:
        self.version += 1
