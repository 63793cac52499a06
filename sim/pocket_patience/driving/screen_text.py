"""Which strings are on the screen. It watches the device's painting, and changes nothing."""

from collections.abc import Callable
from typing import Any, NamedTuple

from pocket_patience.virtual.machine import Machine

Rectangle = tuple[int, int, int, int]  # left, top, right, bottom, in pixels


class Painted(NamedTuple):
    text: str
    area: Rectangle


def overlap(first: Rectangle, second: Rectangle) -> Rectangle | None:
    left, top = max(first[0], second[0]), max(first[1], second[1])
    right, bottom = min(first[2], second[2]), min(first[3], second[3])
    return (left, top, right, bottom) if left < right and top < bottom else None


def _placed(canvas: Any, text: str, font: Any, left: int, top: int) -> Painted:
    # A line's first row and last column are gaps, which a neighbour may share.
    gap = canvas.px(1)
    return Painted(text, (left, top + gap, left + font.measure(text) - gap, top + font.height))


class ScreenText:
    """A string is on screen from when it is painted until any of it is painted over."""

    def __init__(self, machine: Machine) -> None:
        self._machine = machine
        self._painted: list[Painted] = []
        machine.on_import.append(self._watch)

    def painted(self) -> list[Painted]:
        """The strings and their places, labels included, from the top left."""
        shell = self._machine.globals.get("shell")
        if shell is None or shell.asleep or not shell.forms:
            return []
        found = list(self._painted)
        for label, _ in shell.app.labels:
            if not label.hidden:
                x, y, _, _ = label.bounding_box
                screen = shell.screen
                found.append(_placed(screen, label.text, screen.bold, x + label.x, y + label.y))
        return sorted(found, key=lambda each: (each.area[1], each.area[0]))

    def strings(self) -> list[str]:
        return [each.text for each in self.painted()]

    def _watch(self, name: str, module: Any) -> None:
        if name == "palmtop.canvas":
            self._painted = []
            module.Canvas.text = self._noting_text(module.Canvas.text)
            module.Canvas._fill = self._noting_fills(module.Canvas._fill)

    def _noting_text(self, paint: Callable[..., None]) -> Callable[..., None]:
        def text(
            canvas: Any,
            text: str,
            x: int,
            y: int,
            bold: bool = False,
            colour: int = 1,
            centre: int = 0,
        ) -> None:
            paint(canvas, text, x, y, bold, colour, centre)
            font = canvas.bold if bold else canvas.standard
            entry = _placed(
                canvas, text, font, canvas.text_start(text, x, font, centre), canvas.px(y)
            )
            if text.strip() and self._shown_part(canvas, entry.area) and entry not in self._painted:
                self._painted.append(entry)

        return text

    def _noting_fills(self, paint: Callable[..., None]) -> Callable[..., None]:
        def fill(canvas: Any, x: int, y: int, w: int, h: int, colour: int) -> None:
            paint(canvas, x, y, w, h, colour)
            area = self._shown_part(canvas, (x, y, x + w, y + h))
            if area:
                self._painted = [each for each in self._painted if not overlap(each.area, area)]

        return fill

    @staticmethod
    def _shown_part(canvas: Any, area: Rectangle) -> Rectangle | None:
        return overlap(area, canvas._clip) if canvas.surface is canvas.bitmap else None
