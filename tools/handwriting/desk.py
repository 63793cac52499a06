"""Writing on a simulated handheld: through its touch chip, pen filter and loop."""

from handwriting.strokes import Stroke, placed
from pocket_patience.common.screen import SCREEN_UNITS
from pocket_patience.driving.handheld import Handheld
from pocket_patience.driving.places import last_unit

LEFT, RIGHT = 58, 112  # the middles of the letters' and the digits' sides


class Desk:
    """Makes the front form take handwriting, and catches what reaches it, keys included."""

    def __init__(self, handheld: Handheld, writes: str = "text") -> None:
        self._handheld = handheld
        self._caught: list[str] = []
        form = handheld.shell.forms[-1]
        form.writes, form.key = writes, self._catch
        handheld.wait(50)

    def write(self, stroke: Stroke, x: int) -> str:
        """What a stroke enters. One that is taller than the writing area is made to fit."""
        panel = self._handheld.machine.panel
        bottom = last_unit(panel.width, panel.height)[1]
        height = max(at.imag for at in stroke) - min(at.imag for at in stroke)
        shrink = min(1, (bottom - SCREEN_UNITS - 4) / (height or 1))
        middle = complex(x, (SCREEN_UNITS + bottom) / 2)
        points = placed([at * shrink for at in stroke], middle)
        shift = min(max(points[0][0], 28), 131) - points[0][0]  # it must begin in the area
        self._handheld.stroke(*((min(max(x + shift, 0), 159), y) for x, y in points))
        return self.taken()

    def taken(self) -> str:
        """All that has reached the form since the last call."""
        caught, self._caught = self._caught, []
        return "".join(caught)

    def _catch(self, key: str) -> bool:
        self._caught.append(key)
        return True
