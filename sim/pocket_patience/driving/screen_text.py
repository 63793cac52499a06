"""Which strings are on the screen, as one of the canvas's `observers` hears of them."""

from types import ModuleType
from typing import NamedTuple

from pocket_patience.virtual.machine import Machine

Rectangle = tuple[int, int, int, int]  # left, top, right, bottom, in pixels


class Painted(NamedTuple):
    text: str
    area: Rectangle


def overlap(first: Rectangle, second: Rectangle) -> Rectangle | None:
    if first[1] >= second[3] or second[1] >= first[3]:  # as most pairs are, and soonest seen
        return None
    left, top = max(first[0], second[0]), max(first[1], second[1])
    right, bottom = min(first[2], second[2]), min(first[3], second[3])
    return (left, top, right, bottom) if left < right and top < bottom else None


def _placed(text: str, area: Rectangle) -> Painted:
    # A line's first row and last column are gaps, which a neighbour may share.
    left, top, right, bottom = area
    gap = (bottom - top) // 11
    return Painted(text, (left, top + gap, right - gap, bottom))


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
            if label.text and not label.hidden:
                x, y = label.x + label.bounding_box[0], label.y + label.bounding_box[1]
                area = x, y, x + label.font.font.measure(label.text), y + label.font.height
                found.append(_placed(label.text, area))
        if shell.saver.sign:  # it floats just under the screen
            top = shell.screen.size
            found.append(
                _placed(shell.saver.sign.words, (0, top, top, top + shell.screen.bold.height))
            )
        return sorted(found, key=lambda each: (each.area[1], each.area[0]))

    def strings(self) -> list[str]:
        return [each.text for each in self.painted()]

    def _watch(self, name: str, module: ModuleType) -> None:
        if name == "palmtop.canvas":
            self._painted = []
            # A drive that the first release wrote has no such list, and shows no text here.
            getattr(module, "observers", []).append(self._note)

    def _note(self, area: Rectangle, text: str | None) -> None:
        if text is None:
            self._painted = [each for each in self._painted if not overlap(each.area, area)]
        elif text.strip() and _placed(text, area) not in self._painted:
            self._painted.append(_placed(text, area))
