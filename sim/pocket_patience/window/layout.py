"""Where the panel, the case and its keys lie in a window."""

import math
from dataclasses import dataclass
from functools import cached_property

from pygame import FRect, Rect

from pocket_patience.common.screen import SCREEN_UNITS
from pocket_patience.driving.places import Point, last_unit

# The case is measured in 240ths of the panel's width, from the panel's edges.
_PANEL_WIDTH = 240
_SIDE, _TOP, _BOTTOM = 23, 36, 88
_MARGIN, _FOOTER = 9, 19
_BEZEL = 8
_LEAST_FOOTER = 22  # pixels
_DESKTOP_BARS = 90  # pixels that a title bar and a task bar may take

SMALLEST_SCALE, LARGEST_SCALE = 0.25, 8
SCALES = (0.5, 0.75, 1, 1.5, *range(2, LARGEST_SCALE + 1))
"""The steps of resizing. Whole numbers keep the pixels sharp, but 1 to 2 is too long a step."""
_COMFORTABLE = 0.4  # the table's height, as a share of the desktop's

Size = tuple[int, int]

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
    """The panel at `scale`, and as much of the case around it as the window has room for.

    With no scale, it takes the largest that the window holds.
    """

    panel_size: Size
    window_size: Size
    scale: float = 0

    def __post_init__(self) -> None:
        if not self.scale:
            object.__setattr__(self, "scale", _largest_scale(self.panel_size, self.window_size))

    @classmethod
    def for_desktop(cls, panel_size: Size, desktop: Size) -> "Layout":
        """The whole case if that leaves the table a comfortable size, else a cropped one."""
        room = _room_on(desktop)
        largest = _largest_scale(panel_size, room)
        sharp = [scale for scale in range(1, LARGEST_SCALE + 1) if scale <= largest]
        comfortable = [s for s in sharp if s * panel_size[0] >= _COMFORTABLE * desktop[1]]
        whole = [s for s in comfortable if s * smallest_window(panel_size)[1] <= room[1]]
        scale = max(whole) if whole else min(comfortable, default=largest)
        return cls.at_scale(panel_size, desktop, scale)

    @classmethod
    def at_scale(cls, panel_size: Size, desktop: Size, scale: float) -> "Layout":
        """The case is cropped to the desktop. The panel never is."""
        whole = (math.ceil(side * scale) for side in smallest_window(panel_size))
        width, height = map(min, whole, _room_on(desktop))
        least = _least_window(panel_size, scale)
        return cls(panel_size, (max(width, least[0]), max(height, least[1])), scale)

    def fits(self, desktop: Size) -> bool:
        """Whether the window holds the panel, and the desktop holds the window."""
        least = _least_window(self.panel_size, self.scale)
        return all(low <= side <= high for low, side, high in zip(least, self.window_size, desktop))

    @cached_property
    def unit(self) -> float:
        return self.scale * self.panel_size[0] / _PANEL_WIDTH

    @cached_property
    def panel(self) -> Rect:
        width, height = (int(side * self.scale) for side in self.panel_size)
        spare, unit = self.window_size[1] - height, self.unit
        above, below = (_MARGIN + _TOP) * unit, (_BOTTOM + _FOOTER) * unit
        if spare >= above + below:
            y = above + (spare - above - below) / 2
        elif spare >= _BEZEL * unit + below:  # the keys are worth more than the name
            y = spare - below
        else:
            y = (spare - _LEAST_FOOTER) / 2
        return Rect((self.window_size[0] - width) // 2, max(0, round(y)), width, height)

    @cached_property
    def body(self) -> FRect:
        unit = self.unit
        grown = FRect(self.panel).inflate(2 * _SIDE * unit, (_TOP + _BOTTOM) * unit)
        return grown.move_to(top=self.panel.top - _TOP * unit)

    @cached_property
    def footer(self) -> FRect:
        """Under the case, or over it at the foot of a window that crops it."""
        width, height = self.window_size
        top = max(self.panel.bottom, min(self.body.bottom, height - _LEAST_FOOTER))
        return FRect(0, top, width, max(_LEAST_FOOTER, min(_FOOTER * self.unit, height - top)))

    @cached_property
    def pad(self) -> FRect:
        """The four-way key."""
        return self._disc(*_PAD)

    @cached_property
    def buttons(self) -> dict[str, FRect]:
        unit = self.unit
        power = FRect(self.panel.left, self.panel.top - 27 * unit, 30 * unit, 14 * unit)
        return {"power": power} | {key: self._disc(*at) for key, at in _ROUND_KEYS.items()}

    @cached_property
    def keys(self) -> dict[str, FRect]:
        """The buttons and the pad, but for a row of them that the window would cut."""
        keys = self.buttons | {"pad": self.pad} if self.pad.bottom <= self.footer.top else {}
        keys["power"] = self.buttons["power"]
        return {key: box for key, box in keys.items() if box.top >= 0}

    def key_at(self, pixel: Point) -> str | None:
        dx, dy = pixel[0] - self.pad.centerx, pixel[1] - self.pad.centery
        if "pad" in self.keys and math.hypot(dx, dy) <= self.pad.width / 2:
            return max(ARROWS, key=lambda key: ARROWS[key][0] * dx + ARROWS[key][1] * dy)
        pressed = (key for key, box in self.keys.items() if box.collidepoint(pixel))
        return next((key for key in pressed if key != "pad"), None)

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


def smallest_window(panel_size: Size) -> Size:
    """The window that shows the whole case at a scale of 1."""
    width, height = panel_size
    unit = width / _PANEL_WIDTH
    return (
        math.ceil(width + 2 * (_SIDE + _MARGIN) * unit),
        math.ceil(height + (_MARGIN + _TOP + _BOTTOM + _FOOTER) * unit),
    )


def _room_on(desktop: Size) -> Size:
    return desktop[0], desktop[1] - _DESKTOP_BARS


def _least_window(panel_size: Size, scale: float) -> Size:
    return int(panel_size[0] * scale), int(panel_size[1] * scale) + _LEAST_FOOTER


def _largest_scale(panel_size: Size, window_size: Size) -> float:
    """The case keeps its sides, unless the panel would have to shrink for them."""
    width, height = window_size
    most = min(width / panel_size[0], (height - _LEAST_FOOTER) / panel_size[1])
    if most < 1:
        return max(SMALLEST_SCALE, math.floor(most * 40) / 40)  # 40ths give whole pixels
    most = max(1, min(most, width / smallest_window(panel_size)[0]))
    return max(scale for scale in SCALES if scale <= most)
