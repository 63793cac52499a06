"""The picture of the handheld's case and keys."""

import math

import pygame
from pygame import FRect, Rect, Surface

from pocket_patience.window.brush import Brush
from pocket_patience.window.layout import ARROWS, Layout

DESK = "#1b2f2a"
PRINT = "#c5cad1"
ACCENT = "#f2c14e"
_ENGRAVING = "#2a2e35"
_WELL = ("#14161a", "#5b626d")
_SILVER = ("#eceef1", "#9aa1ab")
_GREEN = ("#86d79a", "#35894f")
_PRESSED = ("#b98c25", ACCENT)

_HOUSE = (
    *((0, -7.5), (8, 0), (5.5, 0), (5.5, 6), (1.7, 6), (1.7, 1.5)),
    *((-1.7, 1.5), (-1.7, 6), (-5.5, 6), (-5.5, 0), (-8, 0)),
)
_DIAMOND = ((0, -4.5), (3.2, 0), (0, 4.5), (-3.2, 0))


def draw_case(layout: Layout) -> Surface:
    """The whole window, with a hole for the panel and wells for the keys."""
    unit, body, panel = layout.unit, layout.body, FRect(layout.panel)
    area = Rect(body.inflate(12 * unit, 16 * unit))
    brush = Brush(area, unit, 2)
    brush.slab(body, "#10201c", radii=(22, 50), grow=2, drop=2)
    brush.slab(body, "#8a929e", "#1c1f24", radii=(20, 48))
    brush.slab(body, "#4d545f", "#30353d", radii=(19, 47), grow=-1.5)
    brush.slab(panel, "#23272d", "#646c78", radii=(9, 9), grow=8)
    brush.slab(panel, "#0d0f11", "#181b1f", radii=(8, 8), grow=7)

    if "power" in layout.keys:
        _draw_brow(brush, panel, layout.keys["power"].centery, unit)
    for well in layout.keys.values():
        brush.slab(well, *_WELL, grow=2.5)

    picture = Surface(layout.window_size)
    picture.fill(DESK)
    picture.blit(brush.finish(), area, special_flags=pygame.BLEND_PREMULTIPLIED)
    if layout.footer.top < int(body.bottom):
        picture.fill(DESK, layout.footer.inflate(0, 2).move(0, 1))
    return picture


def _draw_brow(brush: Brush, panel: FRect, level: float, unit: float) -> None:
    """The name and the speaker's slits, above the panel."""
    brush.text((panel.centerx - 30 * unit, level), "POCKET", 14, PRINT)
    brush.polygon((panel.centerx - 2 * unit, level), _DIAMOND, ACCENT)
    brush.text((panel.centerx + 31 * unit, level), "PATIENCE", 14, PRINT)
    for slot in range(5):
        slit = FRect(panel.right - (3 + 6 * slot) * unit, level - 5 * unit, 2.5 * unit, 10 * unit)
        brush.slab(slit, "#14161a", "#272b31")


def draw_keys(window: Surface, layout: Layout, pressed: frozenset[str]) -> None:
    """Put the keys into their wells."""
    for key, box in layout.keys.items():
        area = Rect(box).inflate(8, 8)
        brush = Brush(area, layout.unit, 4)
        if key == "pad":
            _draw_pad(brush, box, layout.unit, pressed)
        else:
            _draw_button(brush, key, box, layout.unit, key in pressed)
        window.blit(brush.finish(), area, special_flags=pygame.BLEND_PREMULTIPLIED)


def _draw_cap(brush: Brush, box: FRect, light: str, dark: str) -> None:
    """A bright rim around a dished top."""
    brush.slab(box, light, dark)
    brush.slab(box, pygame.Color(light).lerp(dark, 0.6), light, grow=-2)


def _draw_button(brush: Brush, key: str, box: FRect, unit: float, pressed: bool) -> None:
    colours = _PRESSED if pressed else _GREEN if key == "power" else _SILVER
    _draw_cap(brush, box, *colours)
    x, y = box.centerx, box.centery + pressed * unit / 2
    if key == "home":
        brush.polygon((x, y), _HOUSE, _ENGRAVING)
    elif key == "menu":
        for bar in (-5.5, -1, 3.5):
            brush.slab(FRect(x - 6.5 * unit, y + bar * unit, 13 * unit, 2.4 * unit), _ENGRAVING)
    elif key == "power":
        arc = [(math.sin(step / 5), -math.cos(step / 5)) for step in range(4, 28)]
        ring = [(4.2 * dx, 4.2 * dy) for dx, dy in arc] + [(3 * dx, 3 * dy) for dx, dy in arc[::-1]]
        brush.polygon((x, y), ring, _ENGRAVING)
        brush.polygon((x, y), ((-0.6, -4.6), (0.6, -4.6), (0.6, 0), (-0.6, 0)), _ENGRAVING)
    else:
        brush.text((x, y), key.upper(), 24, _ENGRAVING)


def _draw_pad(brush: Brush, box: FRect, unit: float, pressed: frozenset[str]) -> None:
    _draw_cap(brush, box, *_SILVER)
    for key, (dx, dy) in ARROWS.items():
        if key in pressed:
            turns = [math.atan2(dy, dx) + step * math.pi / 32 for step in range(-8, 9)]
            radius = box.width / unit / 2 - 1
            wedge = [(radius * math.cos(turn), radius * math.sin(turn)) for turn in turns]
            brush.polygon(box.center, [(0, 0), *wedge], ACCENT)
        arrow = ((23.5, 0), (16, 5.5), (16, -5.5))
        turned = [(out * dx - side * dy, out * dy + side * dx) for out, side in arrow]
        brush.polygon(box.center, turned, _ENGRAVING)
    brush.slab(box, "#868d98", "#dfe2e6", grow=-20)
