"""Asks which input to change, and then solves for it."""

from micropython import const

from apps.equations.app import add_named
from apps.equations.panes import INPUTS
from engine.equations.evaluator import value_of
from engine.equations.number import Spoiled, finished
from hardware.clock import now, since
from palmtop.form import BEEP, DOWN, Form

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator, Iterator

    from apps.equations.page import Page
    from engine.equations.number import Number
    from palmtop.shell import Shell

_MOST_SLICES = const(40)  # in a turn, if they take less than _TURN_MS
_TURN_MS = const(30)
_DOT_MS = const(300)


class Solving(Form):
    """It lies unseen over the page, whose rows and line of notes it uses.

    The page is not changed until there is an answer. `_name` is the input, once it is chosen.
    """

    remembered = ("_name",)

    def __init__(self, shell: "Shell") -> None:
        super().__init__(shell)
        self._page: Page = shell.forms[-1]  # type: ignore[assignment]
        self._panes = panes = self._page.panes
        self._sheet = self._page.sheet.part_for(panes.active)
        self._goal = self._read_all()
        self.box, self._name, inputs = panes.line, "", self._sheet.inputs
        del self._page.controls[panes.rows[INPUTS] :]  # it lists them again when this closes
        self._work: Iterator[None] | None = None
        if len(inputs) > 1:
            if not panes.button:  # after a restart it has one, and the rows must stay as they were
                self._page.bring(inputs[-1])
                self._page.bring(inputs[0])
            panes.mark(inputs)
            panes.say("Change which input?", "Cancel")
        elif inputs:
            self._name = inputs[0]
        else:
            shell.later(self._fail, "No input changes this")

    def _read_all(self) -> "Number":
        """Read the inputs and the goal, so that the search needs no parser."""
        sheet, panes, listen = self._sheet, self._panes, self.shell.listen
        label = sheet.labels.get(panes.active, "")
        goal = finished(value_of(panes.wanted, sheet.degrees, label), listen)
        work = sheet.work()
        while not all(name in sheet.known for name in sheet.inputs):
            next(work)
            listen()
        return goal

    def paint(self) -> None:
        panes = self._panes
        self.control("Stop" if self._name else "Cancel", panes.button_box, (self._stop,))
        if not self._name:
            self.scroll_arrows(144, panes.more(), self._scroll)
            rows = zip(panes.in_view(INPUTS), self._page.controls)
            offered = [(name, row) for name, row in rows if name in panes.marked]
            add_named(self, [(row[0], row[1:5], (self._choose, name)) for name, row in offered])

    def _scroll(self, step: int) -> None:
        self._page.scroll(step)
        self.repaint_later(self.box)

    def _choose(self, name: str) -> None:
        self._name = name
        self.repaint(self.box)

    def tick(self) -> None:
        if self._name and not self.shell.working:
            self.shell.animate(self._turns())

    def _solve(self) -> "Generator[None, None, None]":
        from engine.equations.solver import solve

        try:
            text = yield from solve(self._sheet, self._name, self._goal)
        except Spoiled as why:
            self.shell.later(self._fail, why.args[0])
        else:
            self.shell.later(self._succeed, text)

    def _turns(self) -> "Iterator[None]":
        """It ends at once when hurried. `tick` then takes the work up where it stopped."""
        if not self._work:
            self._work, self._began = self._solve(), now()
            self._panes.mark([self._name])
            self._panes.say("Solving.", "Stop")
        while self._name and not self.shell.hurry:
            self._panes.tell("Solving." + "." * (since(self._began) // _DOT_MS % 4))
            start = now()
            for count, _ in enumerate(self._work):
                if count == _MOST_SLICES or since(start) >= _TURN_MS:
                    break
            else:
                return
            yield

    def _succeed(self, text: str) -> None:
        saved = self._page.solved(self._name, text)
        self._end(
            ("Solved for " if saved else "Not saved: ") + self._panes.label(self._name), "Undo"
        )

    def _fail(self, why: str) -> None:
        self.shell.sound(BEEP)
        self._end(why)

    def _stop(self) -> None:
        self._end("Stopped" if self._name else "")

    def _end(self, note: str, button: str = "") -> None:
        self._name = ""
        self._panes.mark([])
        self._page.select("")
        self._panes.say(note, button)
        self.shell.close()

    def pen(self, event: int, x: int, y: int) -> None:
        if event == DOWN:
            self._stop()

    def key(self, key: str) -> bool:
        """Any key stops the work, and does no more. Those that leave the app still do."""
        stops = (self._name or key == "key-b") and key not in ("key-home", "key-calc")
        if stops:
            self._stop()
        return bool(stops)
