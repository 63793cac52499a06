"""Turns raw touch samples into down, move and up.

A resistive panel lies while contact forms and breaks, so no sample is believed alone: it must lie
near another, or continue a movement.
"""

import struct

from micropython import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    # None without contact, else x and y from 0 to 4095.
    Reader = Callable[[], tuple[int, int] | None]

# Raw units, summed over both axes. A pixel is 7 to 15 of them.
_NEAR = const(150)
_FLICK = const(700)
_RAIL = const(24)  # an axis this near its limit is stuck
# Samples without contact that end a stroke.
_TAP_GAP = const(2)
_DRAG_GAP = const(5)


class Pen:
    """`x` and `y` are panel pixels, and `raw_x` and `raw_y` the filtered values behind them.

    `touching` is true from the first contact, and `is_down` once it is believed. Setting `ignore`
    passes over the stroke that is under way.
    """

    x = y = raw_x = raw_y = 0
    is_down = touching = calibrated = ignore = False

    def __init__(self, read: "Reader", width: int, height: int) -> None:
        self.read = read
        self.width = width
        self.height = height
        self._map: tuple[int, ...] = (width * 16, 0, 0, 0, height * 16, 0)
        self._begin()

    def _begin(self) -> None:
        self.is_down = self.touching = False
        self._last: tuple[int, int] | None = None
        self._start = self._step = 0, 0
        self._gap = self._run = 0
        self._patience = _TAP_GAP

    def adopt(self, record: "bytes | None", mounting: bytes) -> None:
        """Use a calibration record, if it was made on this board at this rotation."""
        if record and record[0] == 1 and record[25:] == mounting:
            self._map = struct.unpack_from("<6i", record, 1)
            self.calibrated = True

    def poll(self) -> int:
        """Take one sample, every 10 ms. Returns 0 nothing, 1 down, 2 move or 3 up."""
        sample = self.read()
        if sample is None or self.ignore:
            self.ignore = bool(sample)
            if self.touching:
                self._gap += 1
                if (
                    self._run and self.is_down and self._last
                ):  # a flick that ended as it was believed
                    self._run = 0
                    return self._place(*self._last)
                if self.is_down:  # what came just before a gap confirms nothing after it
                    self._last = self.raw_x, self.raw_y
                    self._step = 0, 0
                if self._gap >= self._patience:
                    event = 3 if self.is_down else 0
                    self._begin()
                    return event
            return 0
        self.touching = True
        self._gap = 0
        x, y = sample
        if min(x, y) < _RAIL or max(x, y) > 4095 - _RAIL:
            return 0
        last = self._last
        self._last = sample
        if not last:
            self._start = sample
            return 0
        dx, dy = x - last[0], y - last[1]
        agrees = _apart(sample, last) <= _NEAR
        onward = dx * self._step[0] + dy * self._step[1] > 0
        self._step = (0, 0) if agrees else (dx, dy)
        if self.is_down:
            self._run = 0
            here = self.raw_x, self.raw_y
            if _apart(sample, here) <= _NEAR:
                self._step = 0, 0
                if self._patience == _TAP_GAP:  # a resting pen: smooth its jitter
                    x, y = (x + here[0]) >> 1, (y + here[1]) >> 1
            elif not (onward or (agrees and _apart(last, here) > _NEAR)):
                return 0
            if _apart((x, y), self._start) > _NEAR:
                self._patience = _DRAG_GAP
            return self._place(x, y)
        if self._run > 1 and (agrees or onward) and _apart(sample, self._start) > _FLICK:
            x, y = self._start  # the pen was on its way from the first sample
        elif agrees:
            self._run = 0
            x, y = self._start = x - (dx >> 1), y - (dy >> 1)
        else:
            self._run = self._run + 1 if onward else 1
            if not onward:
                self._start = last
            return 0
        self._place(x, y)
        self.is_down = True
        return 1

    def in_doubt(self) -> bool:
        """Whether the next sample may confirm a touch or a lift."""
        return self.touching and (self._gap > 0 or not self.is_down)

    def _place(self, x: int, y: int) -> int:
        self.raw_x, self.raw_y = x, y
        m = self._map
        x, y = (m[0] * x + m[1] * y + m[2]) >> 16, (m[3] * x + m[4] * y + m[5]) >> 16
        x, y = max(0, min(x, self.width - 1)), max(0, min(y, self.height - 1))
        if self.is_down and abs(x - self.x) < 2 and abs(y - self.y) < 2:
            return 0
        self.x, self.y = x, y
        return 2


def _apart(a: tuple[int, int], b: tuple[int, int]) -> int:
    return abs(a[0] - b[0]) + abs(a[1] - b[1])
