"""The mouse as a stylus."""

from pocket_patience.driving.handheld import RELEASE_MS, SAMPLE_MS, TAP_SAMPLES
from pocket_patience.driving.places import Point
from pocket_patience.window.sitting import Sitting

_DWELL_MS = TAP_SAMPLES * SAMPLE_MS


class Stylus:
    """A touch pad's click can take no time at all, which the pen filter would take for noise.

    So simulated time skips ahead, to let the pen rest at both ends of a stroke and between strokes.
    """

    def __init__(self, sitting: Sitting) -> None:
        self._sitting = sitting
        self._point: Point | None = None
        self._landed = self._moved = self._lifted = self._sitting.now - RELEASE_MS

    @property
    def is_down(self) -> bool:
        return self._point is not None

    def down(self, point: Point) -> None:
        self._sitting.wait_until(self._lifted + RELEASE_MS)
        self._landed = self._sitting.now
        self._touch("down", point)

    def move(self, point: Point) -> None:
        if self.is_down and point != self._point:
            self._sitting.wait_until(self._landed + _DWELL_MS)
            self._touch("move", point)

    def up(self) -> None:
        if self.is_down:
            self._sitting.wait_until(self._moved + _DWELL_MS)
            self._point, self._lifted = None, self._sitting.now
            self._sitting.do("up")

    def _touch(self, command: str, point: Point) -> None:
        self._point, self._moved = point, self._sitting.now
        self._sitting.do(f"{command} {point[0]} {point[1]}")
