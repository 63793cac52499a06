"""Where the panel, the case and its keys lie in a window."""

import math
from dataclasses import dataclass
from functools import cached_property

from pygame import FRect, Rect

from pocket_patience.driving.places import SCREEN_UNITS, Point, last_unit

# The case is measured in 240ths of the panel's width, from the panel's edges.
_PANEL_WIDTH = 240
_SIDE, _TOP, _BOTTOM = 23, 36, 88
_MARGIN, _FOOTER = 9, 19
_DESKTOP_BARS = 90  # pixels that a title bar and a task bar may take

# x from the panel's middle, y from its bottom edge, radius
_ROUND_KEYS = {
    "home": (-104, 39, 16),
    "menu": (-62, 47, 16),
    "b": (62, 47, 16),
    "a": (104, 39, 16),
}
_PAD = (0, 47, 30)
ARROWS = {"right": (1, 0), "down": (0, 1), "left": (-1, 0), "up": (0, -1)}


@dataclass(frozen=True)
class Layout:
    """The largest whole magnification of the panel that fits, centred."""

    panel_size: tuple[int, int]
    window_size: tuple[int, int]

    @classmethod
    def for_desktop(cls, panel_size: tuple[int, int], desktop: tuple[int, int]) -> "Layout":
        scale = cls(panel_size, (desktop[0], desktop[1] - _DESKTOP_BARS)).scale
        width, height = smallest_window(panel_size)
        return cls(panel_size, (width * scale, height * scale))

    @cached_property
    def scale(self) -> int:
        width, height = smallest_window(self.panel_size)
        return max(1, min(self.window_size[0] // width, self.window_size[1] // height))

    @cached_property
    def unit(self) -> float:
        return self.scale * self.panel_size[0] / _PANEL_WIDTH

    @cached_property
    def panel(self) -> Rect:
        width, height = (side * self.scale for side in self.panel_size)
        lift = round(self.unit * (_BOTTOM + _FOOTER - _TOP - _MARGIN) / 2)
        x, y = (self.window_size[0] - width) // 2, (self.window_size[1] - height) // 2 - lift
        return Rect(x, max(0, y), width, height)

    @cached_property
    def body(self) -> FRect:
        unit = self.unit
        grown = FRect(self.panel).inflate(2 * _SIDE * unit, (_TOP + _BOTTOM) * unit)
        return grown.move_to(top=self.panel.top - _TOP * unit)

    @cached_property
    def footer(self) -> FRect:
        return self.body.move_to(top=self.body.bottom, height=_FOOTER * self.unit)

    @cached_property
    def pad(self) -> FRect:
        """The four-way key."""
        return self._disc(*_PAD)

    @cached_property
    def buttons(self) -> dict[str, FRect]:
        unit = self.unit
        power = FRect(self.panel.left, self.panel.top - 27 * unit, 30 * unit, 14 * unit)
        return {"power": power} | {key: self._disc(*at) for key, at in _ROUND_KEYS.items()}

    def key_at(self, pixel: Point) -> str | None:
        dx, dy = pixel[0] - self.pad.centerx, pixel[1] - self.pad.centery
        if math.hypot(dx, dy) <= self.pad.width / 2:
            return max(ARROWS, key=lambda key: ARROWS[key][0] * dx + ARROWS[key][1] * dy)
        return next((key for key, box in self.buttons.items() if box.collidepoint(pixel)), None)

    def unit_at(self, pixel: Point) -> Point:
        """The Palm unit under a window pixel, or the nearest one."""
        right, bottom = last_unit(*self.panel_size)
        x = (pixel[0] - self.panel.left) * SCREEN_UNITS // self.panel.width
        y = (pixel[1] - self.panel.top) * SCREEN_UNITS // self.panel.width
        return min(max(x, 0), right), min(max(y, 0), bottom)

    def _disc(self, x: int, y: int, radius: int) -> FRect:
        unit = self.unit
        centre = self.panel.centerx + x * unit, self.panel.bottom + y * unit
        return FRect(0, 0, 2 * radius * unit, 2 * radius * unit).move_to(center=centre)


def smallest_window(panel_size: tuple[int, int]) -> tuple[int, int]:
    width, height = panel_size
    unit = width / _PANEL_WIDTH
    return (
        math.ceil(width + 2 * (_SIDE + _MARGIN) * unit),
        math.ceil(height + (_MARGIN + _TOP + _BOTTOM + _FOOTER) * unit),
    )
