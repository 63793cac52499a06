"""Times this board at what the budgets name, by really doing each thing."""

from hardware.clock import now, since
from hardware.modules import CARD_TABLE, borrowed, load
from palmtop.dialog import Dialog

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Unpack

    from palmtop.protocols import Action
    from palmtop.shell import Shell

_GAME = "montana"  # the slowest to paint
# What is timed, and the most milliseconds that a Pico may take for it.
_BUDGETS = (("Repaint", 0), ("Open game", 800), ("Dialog", 750), ("First hint", 1000))


class Stopwatch:
    """Each step queues the next behind its own work, so it runs when that is done."""

    def __init__(self, shell: "Shell") -> None:
        self.shell = shell
        self.times: list[int] = []
        self._lap(self._open, shell.redraw)

    def _lap(self, then: "Callable[[], None]", *call: "Unpack[Action]") -> None:
        self.shell.screen.refresh()
        self.shell.later(*call)
        self.shell.later(self.shell.later, self._stop, now(), then)

    def _stop(self, start: int, then: "Callable[[], None]") -> None:
        self.shell.screen.refresh()
        self.times.append(since(start))
        then()

    def _open(self) -> None:
        for name in CARD_TABLE.split():  # as the launcher does, while a player chooses
            load(name)
        self._lap(self._dialog, self.shell.launch, _GAME, True)

    def _dialog(self) -> None:
        self._lap(self._close, self.shell.app.help)

    def _close(self) -> None:
        self.shell.close(self._lap, self._finish, self._hint)

    def _hint(self) -> None:
        """On deal 1, and not on the owner's game, which a hint would mark."""
        game = type(self.shell.app.game)(self.shell.app.RULES)
        game.start(1)
        with borrowed("engine.coaches") as coaches:
            coaches.Adviser(_GAME).hint(game.position)

    def _finish(self) -> None:
        self.shell.launch("self-test")
        self.shell.open("apps.self_test.timing.Times", self.times)


class Times(Dialog):
    def __init__(self, shell: "Shell", times: list[int]) -> None:
        super().__init__(shell, "This Board's Speed", 108)
        self._times = times

    def contents(self) -> None:
        screen, y = self.screen, self.top
        screen.text("Budget", 152 - screen.width("Budget"), y)
        for (name, budget), ms in zip(_BUDGETS, self._times):
            y += 14
            screen.text(name, 8, y, True)
            for text, right in ((f"{ms:,} ms", 116), (f"{budget:,}" if budget else "none", 152)):
                screen.text(text, right - screen.width(text), y)
        self.next_button("OK", self.shell.close)
