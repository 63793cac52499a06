"""An equation's page: its inputs, its outputs and a number pad."""

from micropython import const

from apps.equations.app import ARROWS, EDITOR, LIST, MENU, add_named, title_of
from apps.equations.panes import INPUTS, Panes
from engine.equations.evaluator import Sheet, reading
from engine.equations.tokens import MOST_TYPED, UNFINISHED, Mistake, edited
from hardware.clock import now, since
from palmtop.canvas import contains
from palmtop.form import BEEP, DOWN, Form
from palmtop.key_pad import KeyPad
from palmtop.scrolling import scroll_arrows

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from palmtop.shell import Shell

    # The active input, whether it is selected, how far each pane is scrolled, and every text.
    Place = tuple[str, bool, list[int], list[tuple[str, str]]]

_ANGLES = (("Degrees", True), ("Radians", False))
_TRIANGLE = const(0)
_MOST_SLICES = const(4)  # in a turn, if they take less than _TURN_MS
_TURN_MS = const(5)
_PATIENCE = const(12)  # turns for which an old output may stand while the new one is worked out


class Page(Form):
    """A key changes only its input. The outputs follow in the turns after, which any key ends."""

    menu = MENU
    solid = True
    remembered = ("place", "_last", "_altered")
    _altered = False  # since it opened. Until then no output can be out of date

    def __init__(self, shell: "Shell") -> None:
        super().__init__(shell)
        self._app = shell.app
        self._equation = equation = self._app.equation()
        try:
            program = self._app.program(equation.lines)
        except Mistake:  # only in a record that the editor did not write
            program = ([], [], [])
            shell.later(self._leave_for, EDITOR)
        inputs, outputs, _ = program
        self._panes = panes = Panes(self.screen, inputs, outputs, equation.labels)
        panes.texts.update({name: equation.typed.get(name, "") for name in inputs})
        self._sheet = Sheet(program, panes.texts, self._app.book.degrees)
        if inputs:
            panes.active, panes.lit, self.writes = inputs[0], True, "digits"
        cell, columns, keys = panes.pad
        self._pad = KeyPad(self, cell, columns)
        self._pad.show(keys, {"E": "Exp", "\t": "Next"})
        self._work: Iterator[str | None] | None = self._sheet.work()
        self._waited = 0  # turns that the work in hand has taken
        self._last = ""  # the last character typed in the active input

    @property
    def place(self) -> "Place":
        panes = self._panes
        return panes.active, panes.lit, panes.tops[:], list(panes.texts.items())

    @place.setter
    def place(self, place: "Place") -> None:
        self._panes.active, self._panes.lit, self._panes.tops, texts = place
        self._panes.texts.update(texts)

    def paint(self) -> None:
        screen, app, panes = self.screen, self._app, self._panes
        self.title(screen.fit(title_of(self._equation), 104, True))
        panes.paint()
        self._pad.paint()
        self.button("Done", 2, 147, 27, self._leave_for, LIST)
        self.button("Edit", 33, 147, 25, self._leave_for, EDITOR)
        self.button("Delete", 62, 147, 34, app.confirm, self.shell.close, app.delete)
        self.button("Format", 100, 147, 37, self._ask_format)
        unit = "Degrees" if app.book.degrees else "Radians"
        screen.stamp(screen.symbols, _TRIANGLE, (114, 1, 8, 11))
        screen.text(unit, 123, 1)
        self.control(unit, (112, 1, 47, 11), (self._ask_unit,))
        scroll_arrows(self, screen.symbols, 144, panes.more(), self._scroll)
        inputs = enumerate(panes.in_view(INPUTS))
        add_named(
            self, [(name, panes.box(INPUTS, at), (self._select, name)) for at, name in inputs]
        )

    def _leave_for(self, form: str) -> None:
        self.shell.close(self._app.go, form)

    def _ask_format(self) -> None:
        digits, fixed = self._equation.digits, self._equation.fixed
        self.shell.open("apps.equations.format.Format", digits, fixed, self._format)

    def _ask_unit(self) -> None:
        degrees = self._app.book.degrees
        self.shell.open("palmtop.pop_up.PopUp", 114, 1, _ANGLES, degrees, (self._use,))

    def _scroll(self, step: int) -> None:
        self._end_typing()
        self._panes.scroll(step)
        self._show_scrolled()

    def _show_scrolled(self) -> None:
        self.shell.later(self.repaint, (0, 15, 160, 90))
        self.shell.later(self.repaint, ARROWS)

    def _use(self, degrees: bool) -> None:
        self._app.book.degrees = self._sheet.degrees = degrees
        self.shell.saver.changed()
        self._sheet.known.clear()
        self._work, self._altered = self._sheet.work(), True
        self.repaint((110, 0, 50, 13))

    def _format(self, digits: int, fixed: bool) -> None:
        equation = self._equation
        before, equation.digits, equation.fixed = (equation.digits, equation.fixed), digits, fixed
        if not self._keep():
            equation.digits, equation.fixed = before
            self._app.refuse()
        for name in self._sheet.outputs:
            if name in self._sheet.known:
                self._show(name)

    def _keep(self) -> bool:
        self.shell.saver.changed()
        return bool(self._app.book.put(self._app.chosen, self._equation.fields()))

    def tick(self) -> None:
        # Long work gives way to the pen, whose strokes need every sample.
        if self._work and not (self.shell.animating or self._pen_waits()):
            self.shell.animate(self._turns(self._work))

    def _pen_waits(self) -> bool:
        return self._waited > _PATIENCE and self.shell.board.pen.is_down

    def _turns(self, work: "Iterator[str | None]") -> "Iterator[None]":
        """It ends at once when hurried. `tick` then takes the work up where it stopped."""
        shell = self.shell
        while work is self._work and shell.forms[-1] is self and not shell.hurry:
            start, self._waited = now(), self._waited + 1
            if self._waited == _PATIENCE:
                self._altered = True
                self._hide_old()
            for count, name in enumerate(work, 1):
                if name:
                    self._show(name)
                if count == _MOST_SLICES or since(start) >= _TURN_MS:
                    break
            else:
                self._work, self._waited = None, 0
            if self._pen_waits():
                return
            yield

    def focus(self, in_front: bool) -> None:
        if not in_front:
            self._end_typing()
            self._hide_old()

    def _hide_old(self) -> None:
        """An output that is out of date must not stand for long, nor under a menu."""
        for name in self._sheet.outputs if self._altered else ():
            if name not in self._sheet.known and self._panes.texts.get(name) != "…":
                self._panes.show(name, "…")

    def _show(self, name: str) -> None:
        """A name has been worked out: paint an output, or note how an input was read."""
        sheet, text = self._sheet, self._panes.texts.get(name, "")
        if name in sheet.outputs:
            shown = sheet.shown(name, self._equation.digits, self._equation.fixed)
            if shown != text:
                self._panes.show(name, shown)
            return
        note = sheet.mistakes.get(name, "") if text else ""
        if note and note != UNFINISHED and self._last and name == self._panes.active:
            self.shell.sound(BEEP)
        if text and not note:
            saved = self._equation.typed.get(name)
            note = reading(text, sheet.known[name]) if saved else "Full: this input is not saved"
        self._panes.notes[name] = note
        self._panes.tell()

    def _select(self, name: str) -> None:
        panes, index = self._panes, self._sheet.inputs.index(name)
        before, panes.active, panes.lit, self._last = panes.active, name, True, ""
        top = max(index - panes.rows[INPUTS] + 1, min(panes.tops[INPUTS], index))
        if self._cursor_on_an_input():
            self.cursor = index - top
        if top != panes.tops[INPUTS]:
            panes.tops[INPUTS] = top
            self._show_scrolled()
        for each in (before or name, name):
            panes.show(each, panes.texts[each])
        panes.tell()

    def _cursor_on_an_input(self) -> bool:
        return self.cursor < self._panes.rows[INPUTS]  # they are the first controls

    def pen(self, event: int, x: int, y: int) -> None:
        """A tap on an output, or on nothing, leaves the input. One between two keys does not."""
        super().pen(event, x, y)
        if event == DOWN and y >= 15 and not contains(self._pad.box, x, y):
            self._leave_input()

    def _end_typing(self) -> None:
        """Keys that come after something else was done must not go on into a number."""
        if not self._panes.lit:
            self._leave_input()

    def _leave_input(self) -> None:
        panes = self._panes
        name, panes.active = panes.active, ""
        if name:
            panes.show(name, panes.texts[name])
            panes.tell()

    def key(self, key: str) -> bool:
        panes, inputs = self._panes, self._sheet.inputs
        if key == "key-b":
            self._leave_for(LIST)
            return True
        if len(key) > 1 or not inputs or (key < " " and key not in "\b\t\n"):
            return False
        name = panes.active
        if self.shell.inputs.keyed:
            if self._cursor_on_an_input():
                name = panes.in_view(INPUTS)[self.cursor]
            elif key == "\n":
                return False  # a real Enter taps what the cursor is on
        if key in "\t\n":
            self._select(inputs[(inputs.index(name) + 1) % len(inputs) if name else 0])
            return True
        if not name:
            panes.tell("Tap an input first")
            self.shell.sound(BEEP)
            return True
        if name != panes.active or name not in panes.in_view(INPUTS):
            lit = panes.lit or name != panes.active
            self._select(name)
            panes.lit = lit
        self._type(name, key)
        return True

    def _type(self, name: str, key: str) -> None:
        panes, stored = self._panes, self._equation.typed
        text = edited("" if panes.lit else panes.texts[name], key, self._last)
        if key == " " and not text:
            return
        panes.lit, self._last = False, "" if key == "\b" else key
        panes.show(name, text)
        # With no room, nothing is stored: the start of a number would pass for the whole.
        stored[name] = text[: MOST_TYPED + 1]
        if not self._keep():
            stored[name] = ""
            self._keep()
        self._sheet.changed(name)
        self._work, self._altered = self._sheet.work(), True
        if self._waited >= _PATIENCE:
            self._hide_old()
