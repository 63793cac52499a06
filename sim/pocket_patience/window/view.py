"""The window's picture, redrawn only where something has changed."""

import math

import pygame
from pygame import Rect, Surface

from pocket_patience.common.errors import BadInput
from pocket_patience.virtual.panel import Panel
from pocket_patience.window import case
from pocket_patience.window.desktop import desktop_size
from pocket_patience.window.keyboard import HELP_ROWS
from pocket_patience.window.layout import SCALES, Layout

TITLE = "Pocket Patience"
_WARNING = "#8c1d18"
_UNLIT = 0.06  # a dark panel still reflects a little


class View:
    """`resized` says whether the user has changed the window's size."""

    def __init__(self, panel: Panel, layout: Layout | None = None) -> None:
        self._panel = panel
        self.resized = False
        pygame.display.set_caption(TITLE)
        pygame.display.set_icon(_icon())
        self._open(layout or Layout.for_desktop((panel.width, panel.height), desktop_size()))

    def zoom(self, step: int) -> None:
        """Go to the next larger (1) or smaller (-1) scale, if the desktop has room for it."""
        layout, desktop = self.layout, desktop_size()
        further = [scale for scale in SCALES[::step] if (scale - layout.scale) * step > 0]
        if further:
            layout = Layout.at_scale(layout.panel_size, desktop, further[0])
            if step < 0 or layout.fits(desktop):
                self._open(layout)
                self.resized = True

    def _open(self, layout: Layout) -> None:
        try:
            pygame.display.set_mode(layout.window_size, pygame.RESIZABLE)
        except pygame.error as error:
            raise BadInput(f"cannot open a window: {error}") from None
        self._arrange(layout)

    def _arrange(self, layout: Layout) -> None:
        self.layout = layout
        self._case = case.draw_case(layout)
        self._shown: dict[str, object] = {}

    def forget(self) -> None:
        """The window was uncovered or resized: draw all of it next time."""
        self._shown = {}

    def show(self, pressed: frozenset[str], caption: str, helping: bool, warning: str = "") -> None:
        """A `warning` lies over the foot of the panel, where it cannot be missed."""
        window = pygame.display.get_surface()
        assert window
        if window.get_size() != self.layout.window_size:
            self._arrange(Layout(self.layout.panel_size, window.get_size()))
            self.resized = True
        changed = []
        if self._differs("case", pressed, caption):
            window.blit(self._case)
            case.draw_keys(window, self.layout, pressed)
            self._draw_caption(window, caption)
            self._shown.pop("panel", None)
            changed.append(window.get_rect())
        if self._differs("panel", self._panel.version, self._panel.brightness, helping, warning):
            self._draw_panel(window)
            if helping:
                self._draw_help(window)
            elif warning:
                self._draw_warning(window, warning)
            changed.append(self.layout.panel)
        if changed:
            pygame.display.update(changed[0])

    def _differs(self, part: str, *state: object) -> bool:
        differs = self._shown.get(part) != state
        self._shown[part] = state
        return differs

    def _draw_panel(self, window: Surface) -> None:
        layout = self.layout
        pixels = pygame.image.frombuffer(self._panel.rgb(), layout.panel_size, "RGB").convert()
        if self._panel.brightness < 1:
            # Pixel values are not linear in light: half the backlight looks three quarters bright.
            _dim(pixels, pixels.get_rect(), max(_UNLIT, self._panel.brightness**0.45))
        if layout.scale % 1:  # blend from the next whole scale, or strokes would vary in width
            pixels = pygame.transform.scale_by(pixels, math.ceil(layout.scale))
            window.blit(pygame.transform.smoothscale(pixels, layout.panel.size), layout.panel)
        else:
            window.blit(pygame.transform.scale_by(pixels, layout.scale), layout.panel)

    def _draw_caption(self, window: Surface, caption: str) -> None:
        footer = self.layout.footer
        size = min(max(14 * self.layout.unit, 16), footer.height)
        words = pygame.font.Font(None, round(size)).render(caption, True, case.PRINT)
        if words.get_width() > footer.width:
            words = pygame.transform.smoothscale_by(words, footer.width / words.get_width())
        window.blit(words, words.get_frect(center=footer.center).move(0, 1))

    def _draw_warning(self, window: Surface, warning: str) -> None:
        panel, margin = self.layout.panel, round(5 * self.layout.unit)
        words = self._font(14).render(warning, True, "white", None, panel.width - 2 * margin)
        height = min(words.get_height() + 2 * margin, panel.height)
        box = Rect(panel.left, panel.bottom - height, panel.width, height)
        window.fill(_WARNING, box)
        window.blit(words, (box.left + margin, box.top + margin), (0, 0, box.w, box.h - margin))

    def _draw_help(self, window: Surface) -> None:
        panel, unit = self.layout.panel, self.layout.unit
        _dim(window, panel, 0.12)
        font, pitch = self._font(14), 17 * unit
        y = panel.centery - pitch * (len(HELP_ROWS) - 1) / 2
        for keys, meaning in HELP_ROWS:
            left, right = font.render(keys, True, case.ACCENT), font.render(meaning, True, "white")
            window.blit(left, left.get_frect(midright=(panel.left + 70 * unit, y)))
            window.blit(right, right.get_frect(midleft=(panel.left + 80 * unit, y)))
            y += pitch

    def _font(self, size: int) -> pygame.font.Font:
        return pygame.font.Font(None, round(size * self.layout.unit))


def _dim(surface: Surface, area: Rect, level: float) -> None:
    shade = Surface(area.size)
    shade.set_alpha(round(255 * (1 - level)))
    surface.blit(shade, area)


def _icon() -> Surface:
    icon = Surface((64, 64), pygame.SRCALPHA)
    pygame.draw.rect(icon, "#4d545f", (8, 0, 48, 64), border_radius=9)
    pygame.draw.rect(icon, "#b9c9a3", (14, 7, 36, 42))
    pygame.draw.polygon(icon, case.DESK, ((32, 14), (42, 28), (32, 42), (22, 28)))
    for x in (20, 32, 44):
        pygame.draw.circle(icon, case.PRINT, (x, 56), 4)
    return icon
