"""Calibration: three taps fit the pen to the panel, and a fourth checks the fit."""

from palmtop.canvas import ACCENT, INK
from palmtop.dialog import wrap
from palmtop.form import BEEP, CLICK, UP, Control, Form

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

    from palmtop.shell import Shell

_POINTS = ((10, 10), (150, 150), (10, 150), (120, 30))


class Digitizer(Form):
    exclusive = solid = True
    remembered = ("_taps", "_advice", "raw")

    def __init__(self, shell: "Shell") -> None:
        super().__init__(shell)
        self._taps: list[tuple[int, int]] = []
        self._advice = "Use the stylus to tap the centre of each target."

    @property
    def raw(self) -> tuple[int, int]:
        """The pen's own reading, which a tap that is repeated after a restart does not bring."""
        pen = self.shell.board.pen
        return pen.raw_x, pen.raw_y

    @raw.setter
    def raw(self, raw: tuple[int, int]) -> None:
        pen = self.shell.board.pen
        pen.raw_x, pen.raw_y = raw

    def paint(self) -> None:
        screen = self.screen
        x, y = _POINTS[len(self._taps)]
        screen.fill(0, 0, 160, 160)
        screen.text("Calibrate the Pen", 0, 52, True, centre=160)
        for row, line in enumerate(wrap(screen, self._advice, 124)):
            screen.text(line, 0, 68 + 11 * row, centre=160)
        screen.text(f"Target {len(self._taps) + 1} of {len(_POINTS)}", 0, 108, centre=160)
        # A useless calibration could hit the button by chance.
        if self.shell.board.pen.calibrated and self.shell.board.mode != "calibrate":
            self.button("Cancel", 60, 147, 40, self.shell.close)
        screen.box((x - 6, y - 6, 13, 13), 4, ACCENT)
        screen.box((x - 9, y, 19, 1), 0, INK, INK)
        screen.box((x, y - 9, 1, 19), 0, INK, INK)

    def targets(self) -> "Iterable[Control]":
        x, y = _POINTS[len(self._taps)]
        return self.controls + [Control("target", x - 6, y - 6, 13, 13, (self.pen, UP, x, y))]

    def pen(self, event: int, x: int, y: int) -> None:
        if event != UP:
            return
        board, screen = self.shell.board, self.screen
        self._taps.append(self.raw)
        self.shell.sound(CLICK)
        if len(self._taps) == len(_POINTS):
            taps, self._taps = self._taps, []
            if board.calibrate(taps, [(screen.px(x), screen.px(y)) for x, y in _POINTS]):
                self._end()
                return
            self._advice = "Those taps did not agree. Try again, on the very centre of each target."
            self.shell.sound(BEEP)
        self.repaint(self.box)

    def key(self, key: str) -> bool:
        if key in ("key-b", "key-home") or (key == "key-a" and self.controls):  # Cancel
            self._end()
        return len(key) > 1

    def _end(self) -> None:
        if self.shell.board.mode == "calibrate":
            self.shell.board.mode = "play"
        self.shell.close()
