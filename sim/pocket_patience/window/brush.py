"""Smooth shapes: drawn oversize, then shrunk."""

from collections.abc import Sequence

import pygame
from pygame import FRect, Rect, Surface
from pygame.typing import ColorLike

from pocket_patience.driving.places import Point


class Brush:
    """Paints one area of the window. Positions are window pixels; sizes are case units."""

    def __init__(self, area: Rect, unit: float, oversize: int) -> None:
        self._area = area
        self._oversize = oversize
        self._unit = unit * oversize
        self._sheet = Surface((area.width * oversize, area.height * oversize), pygame.SRCALPHA)

    def finish(self) -> Surface:
        """The picture, with premultiplied alpha."""
        return pygame.transform.smoothscale(self._sheet, self._area.size)

    def slab(
        self,
        box: FRect,
        top: ColorLike,
        bottom: ColorLike | None = None,
        radii: tuple[float, float] = (99, 99),
        grow: float = 0,
        drop: float = 0,
    ) -> None:
        """A rounded box, shaded from top to bottom. `radii` are its upper and lower corners'."""
        place = Rect(self._at(box.topleft), (box.w * self._oversize, box.h * self._oversize))
        place = place.inflate(2 * [2 * round(grow * self._unit)]).move(0, drop * self._unit)
        upper, lower = (min(round(r * self._unit), min(place.size) // 2) for r in radii)
        shape = Surface(place.size, pygame.SRCALPHA)
        pygame.draw.rect(shape, "white", shape.get_rect(), 0, upper, upper, upper, lower, lower)
        first, last = pygame.Color(top), pygame.Color(bottom or top)
        shades = Surface((1, place.height), pygame.SRCALPHA)
        for y in range(place.height):
            shades.set_at((0, y), first.lerp(last, y / place.height))
        shades = pygame.transform.scale(shades, place.size)
        shape.blit(shades, special_flags=pygame.BLEND_RGBA_MULT)
        self._sheet.blit(shape, place)

    def polygon(
        self, centre: tuple[float, float], corners: Sequence[tuple[float, float]], ink: ColorLike
    ) -> None:
        x, y = self._at(centre)
        points = [(x + dx * self._unit, y + dy * self._unit) for dx, dy in corners]
        pygame.draw.polygon(self._sheet, ink, points)

    def text(self, centre: tuple[float, float], words: str, size: float, ink: ColorLike) -> None:
        picture = pygame.font.Font(None, round(size * self._unit)).render(words, True, ink)
        picture = picture.subsurface(picture.get_bounding_rect())
        self._sheet.blit(picture, picture.get_rect(center=self._at(centre)))

    def _at(self, pixel: tuple[float, float]) -> Point:
        return (
            round((pixel[0] - self._area.x) * self._oversize),
            round((pixel[1] - self._area.y) * self._oversize),
        )
