"""A mouse or a finger as the stylus."""

import math

from pocket_patience.common.screen import SCREEN_UNITS
from pocket_patience.driving.live_board import SAMPLE_MS
from pocket_patience.driving.pen import RELEASE_MS, TAP_SAMPLES
from pocket_patience.driving.places import Point
from pocket_patience.driving.sitting import Sitting

_DWELL_MS = TAP_SAMPLES * SAMPLE_MS
_LONGEST_STEP = 3  # units between samples of writing: the pen filter doubts a longer jump


class Stylus:
    """A touch pad's click can take no time at all, which the pen filter would take for noise.

    So simulated time skips ahead, to let the pen rest at both ends of a stroke and between strokes.
    """

    def __init__(self, sitting: Sitting) -> None:
        self._sitting = sitting
        self._point: Point | None = None
        self.writing = False  # whether this stroke began below the screen
        self._landed = self._moved = self._lifted = self._sitting.now - RELEASE_MS

    @property
    def is_down(self) -> bool:
        return self._point is not None

    def down(self, point: Point) -> None:
        self._sitting.wait_until(self._lifted + RELEASE_MS)
        self._landed, self.writing = self._sitting.now, point[1] >= SCREEN_UNITS
        self._touch("down", point)

    def move(self, point: Point) -> None:
        if self._point is None or point == self._point:
            return
        x, y = self._point
        dx, dy = point[0] - x, point[1] - y
        far = max(abs(dx), abs(dy))
        if self.writing and far < 2:  # a sample for each unit would hurry the clock on
            return
        self._sitting.wait_until(self._landed + _DWELL_MS)
        steps = math.ceil(far / _LONGEST_STEP) if self.writing else 1
        for step in range(1, steps + 1):
            self._touch("move", (x + round(dx * step / steps), y + round(dy * step / steps)))

    def up(self) -> None:
        self._lift("up")

    def cancel(self) -> None:
        """The system has taken the touch, as for a swipe from a phone's edge: it is no tap."""
        self._lift("cancel")

    def _lift(self, command: str) -> None:
        if self.is_down:
            self._sitting.wait_until(self._moved + _DWELL_MS)
            self._point, self._lifted = None, self._sitting.now
            self.writing = False
            self._sitting.do(command)

    def _touch(self, command: str, point: Point) -> None:
        self._point, self._moved = point, self._sitting.now
        self._sitting.do(f"{command} {point[0]} {point[1]}")
