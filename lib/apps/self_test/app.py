"""Checks the flash and the heap by itself, and touch, keys and sound with the owner's help."""

import gc
import os

from palmtop.canvas import INK
from palmtop.controls import VALUE_X, caption
from palmtop.form import UP, Form
from palmtop.labels import label, retext

TYPE_CHECKING = False
if TYPE_CHECKING:
    from palmtop.shell import Shell

_CROSSES = ((8, 23), (151, 23), (151, 134), (8, 134))
_TOP, _ROW = 34, 16
_FAIR_AIM = 4  # units: a third of a Montana card
_ENOUGH_HEAP = 44 * 1024  # with this app open; a game and its dialogs take most of it
_SCALE = (523, 150, 659, 150, 784, 150, 1047, 150, 2093, 150, 4186, 250)


class App(Form):
    menu = "palmtop.system_menu.SystemMenu"
    remembered = ("_misses", "_key", "_sound")

    def __init__(self, shell: "Shell") -> None:
        super().__init__(shell)
        self._misses: list[int] = []
        self._key = "press any key"
        self._sound = "tap Play"
        store, sample = shell.board.store, b"\1" + os.urandom(15)
        kept = store.save("self-test", sample) and store.load("self-test") == sample
        self._flash = ("OK, " if kept else "FAILED, ") + store.kind
        gc.collect()
        free = gc.mem_free()  # type: ignore[attr-defined]
        self._heap = f"{'OK' if free >= _ENOUGH_HEAP else 'LOW'}, {free // 1024} KB free"
        if not free:
            self._heap = "not reported"
        boxes = [(VALUE_X, _TOP + _ROW * row, 94, 11) for row in (1, 2, 3)]
        self.labels = [(label(self.screen, box), box) for box in boxes]

    def _show_results(self) -> None:
        for (line, _), result in zip(self.labels, (self._touch(), self._key, self._sound)):
            retext(self.screen, line, result)

    def _touch(self) -> str:
        if len(self._misses) < len(_CROSSES):
            return f"tap cross {len(self._misses) + 1} of {len(_CROSSES)}"
        worst = max(self._misses)
        return f"OK, within {worst}" if worst <= _FAIR_AIM else f"{worst} off: calibrate"

    def paint(self) -> None:
        screen = self.screen
        self.title("Self-Test")
        y = _TOP
        for name, result in (
            ("Board", self.shell.board.name),
            ("Touch", ""),  # these three are labels
            ("Keys", ""),
            ("Piezo", ""),
            ("Flash", self._flash),
            ("Heap", self._heap),
        ):
            caption(self, name, y)
            screen.text(result, VALUE_X, y)
            y += _ROW
        self._show_results()
        for x, y in _CROSSES[len(self._misses) :][:1]:
            screen.box((x - 6, y, 13, 1), 0, INK, INK)
            screen.box((x, y - 6, 1, 13), 0, INK, INK)
        self.button("Play", 2, 147, 36, self._play)
        self.button("Again", 44, 147, 36, self.shell.launch, self.shell.app_name)
        self.button("Speed", 86, 147, 36, self._time)

    def _time(self) -> None:
        from apps.self_test.timing import Stopwatch

        Stopwatch(self.shell).next_step()

    def _play(self) -> None:
        # Straight to the piezo, since a test should be heard even with Sound off.
        piezo = self.shell.board.piezo
        self.shell.sound(())
        piezo.play(_SCALE)
        self._sound = "six rising notes?" if piezo.playing else "none, or volume off"
        self._show_results()

    def pen(self, event: int, x: int, y: int) -> None:
        super().pen(event, x, y)
        if event == UP and len(self._misses) < len(_CROSSES):
            cross = _CROSSES[len(self._misses)]
            self._misses.append(max(abs(x - cross[0]), abs(y - cross[1])))
            self.repaint((0, 16, 160, 128))

    def key(self, key: str) -> bool:
        self._key = "OK, " + (key[4:] or "typing")
        self._show_results()
        return False
