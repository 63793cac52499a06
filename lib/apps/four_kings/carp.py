"""The win: King Koi leaps across his pond to his own tune. Any input skips him."""

from micropython import const

from apps.table.celebration import Celebration
from hardware.clock import now, since
from palmtop.canvas import ACCENT, SHADE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

# Three phrases of 1,100 ms, one to a leap: up, over, and a splash.
_TUNE = (
    (587, 110, 659, 110, 784, 110, 880, 110, 1175, 220, 988, 110, 880, 110, 294, 60, 0, 160)
    + (659, 110, 784, 110, 880, 110, 988, 110, 1319, 220, 1175, 110, 988, 110, 330, 60, 0, 160)
    + (784, 110, 988, 110, 1175, 110, 1319, 110, 1760, 170, 1319, 110, 1568, 380)
)
_LEAP_MS = const(1100)
_AIR_MS = const(880)
_WATER = const(124)
_SIZE = const(44)


class Carp(Celebration):
    TUNE = _TUNE
    _pose = (0, _WATER, 0)

    def paint(self) -> None:
        screen = self.screen
        x, y, frame = self._pose
        screen.fill(0, 0, 160, _WATER)
        screen.text("Four kings! Long live King Koi!", 0, 6, True, centre=160)
        screen.picture(self.table.folder, "carp", x, y, frame)
        screen.fill(0, _WATER, 160, 160 - _WATER, ACCENT if screen.tinted else SHADE)
        screen.fill(0, _WATER, 160, 2, ACCENT)
        for ripple in range(9):
            screen.fill(ripple * 59 % 140 + 3, _WATER + 6 + 3 * ripple, 14, 2)

    def frames(self) -> "Iterator[int]":
        start = now()
        while since(start) < 3 * _LEAP_MS:
            leap, ms = divmod(since(start), _LEAP_MS)
            along = min(ms * 64 // _AIR_MS, 64)
            height = along * (64 - along) * (60 + 20 * leap) >> 10
            pose = (38 * leap + along * 40 // 64, _WATER - height, along * 3 // 65)
            if along == 64:
                pose = (pose[0], _WATER - _SIZE + 4, 3)
            if pose != self._pose:
                (x, y, _), self._pose = self._pose, pose
                left, top = min(x, pose[0]), min(y, pose[1])
                width, bottom = abs(x - pose[0]) + _SIZE, min(max(y, pose[1]) + _SIZE, _WATER)
                self.repaint((left, top, width, bottom - top))
            yield 0
