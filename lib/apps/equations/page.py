"""An equation's page: its inputs, its outputs and a number pad."""

from micropython import const

from apps.equations import entry
from apps.equations.app import ARROWS, EDITOR, LIST, MENU, add_named, title_of
from apps.equations.panes import INPUTS, OUTPUTS, Panes
from engine.equations.digits import in_thousands, reading
from engine.equations.evaluator import Sheet
from engine.equations.tokens import MOST_TYPED, UNFINISHED, has_angle
from hardware.clock import now, since
from palmtop.canvas import contains
from palmtop.form import BEEP, DOWN, Form
from palmtop.key_pad import KeyPad

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from palmtop.shell import Shell

    # The active name, whether it is selected, the value wanted of it, the status and its button,
    # how far each pane is scrolled, and each text that the book does not hold.
    Place = tuple[str, bool, str, str, str, list[int], list[tuple[str, str]]]

_ANGLES = (("Degrees", True), ("Radians", False))
_KEY_NAMES = {"E": "Exp", "\t": "Next", "=": "Solve"}
_TRIANGLE = const(0)
_MOST_SLICES = const(4)  # in a turn, if they take less than _TURN_MS
_TURN_MS = const(5)
_PATIENCE = const(12)  # turns for which an old output may stand while the new one is worked out


class Page(Form):
    """A key changes only its input. The outputs follow in the turns after, which any key ends."""

    menu = MENU
    solid = True
    writes = "digits"
    remembered = ("place", "last_key", "_altered", "_before")
    _before = ("", "")  # the input that was last solved for, and the text that it had
    _altered = False  # since the outputs were last worked out, so that they may be out of date

    def __init__(self, shell: "Shell") -> None:
        super().__init__(shell)
        self._app = shell.app
        self._equation = equation = self._app.equation()
        program = self._app.program(equation.lines)
        inputs, outputs, _ = program
        self.panes = panes = Panes(self.screen, inputs, outputs, equation.labels)
        panes.texts.update({name: equation.typed.get(name, "") for name in inputs})
        self.sheet = Sheet(program, panes.texts, self._app.book.degrees, equation.labels)
        self._angle_in_lines = has_angle(equation.lines)
        if inputs:
            panes.active, panes.lit = inputs[0], True
        self._pad = KeyPad(self, *panes.pad[:2])
        self._work: Iterator[str | None] | None = self.sheet.work()
        self._waited = 0  # turns that the work in hand has taken
        self.last_key = ""  # the last one typed in the active row; with no such row, an arrow

    @property
    def place(self) -> "Place":
        panes = self.panes
        stored = self._equation.typed
        texts = [each for each in panes.texts.items() if each[1] != stored.get(each[0])]
        return (
            panes.active,
            panes.lit,
            panes.wanted,
            panes.status,
            panes.button,
            panes.tops[:],
            texts,
        )

    @place.setter
    def place(self, place: "Place") -> None:
        panes = self.panes
        panes.active, panes.lit, panes.wanted, status, button, panes.tops, texts = place
        panes.texts.update(texts)
        panes.say(status, button)
        if panes.active in self.sheet.outputs:
            entry.read_wanted(self)

    def paint(self) -> None:
        screen, app, panes = self.screen, self._app, self.panes
        self._angles = self._has_angle()
        self.title(screen.fit(title_of(self._equation), 104 if self._angles else 154, True))
        panes.paint()
        last = "=" if panes.active in self.sheet.outputs else "\t"
        self._pad.show(panes.pad[2].replace("\t", last), _KEY_NAMES)
        self._pad.paint()
        self.button("Done", 2, 147, 27, self._leave_for, LIST)
        self.button("Edit", 33, 147, 25, self._leave_for, EDITOR)
        self.button("Delete", 62, 147, 34, app.confirm, self.shell.close, app.delete)
        self.button("Format", 100, 147, 37, self._ask_format)
        if self._angles:
            unit = "Degrees" if app.book.degrees else "Radians"
            screen.stamp(screen.symbols, _TRIANGLE, (114, 1, 8, 11))
            screen.text(unit, 123, 1)
            self.control(unit, (112, 1, 47, 11), (self._ask_unit,))
        if panes.button == "Undo":
            self.control("Undo", panes.button_box, (self._undo,))
        self.scroll_arrows(144, panes.more(), self.scroll)
        add_named(
            self,
            [
                (name, panes.box(pane, row), (self.select, name))
                for pane in (INPUTS, OUTPUTS)
                for row, name in enumerate(panes.in_view(pane))
            ],
        )

    def _has_angle(self) -> bool:
        """An input such as sin(30) has one too."""
        texts = [self.panes.wanted] + list(self.panes.texts.values())
        return self._angle_in_lines or any(has_angle(text) for text in texts if "(" in text)

    def _leave_for(self, form: str) -> None:
        self.shell.close(self._app.go, form)

    def _ask_format(self) -> None:
        equation = self._equation
        style = equation.digits, equation.fixed, equation.grouped
        self.shell.open("apps.equations.format.Format", style, self._format)

    def _ask_unit(self) -> None:
        degrees = self._app.book.degrees
        self.shell.open("palmtop.pop_up.PopUp", 114, 1, _ANGLES, degrees, (self._use,))

    def scroll(self, step: int) -> None:
        self._end_typing()
        self.panes.scroll(step)
        self._show_scrolled()

    def _show_scrolled(self) -> None:
        self.repaint_later((0, 15, 160, 90))
        self.repaint_later(ARROWS)

    def _use(self, degrees: bool) -> None:
        self._app.use(degrees)
        self.sheet.degrees = degrees
        self.sheet.known.clear()
        self._work, self._altered = self.sheet.work(), True
        self._clear_status()
        self.repaint((110, 0, 50, 13))

    def _format(self, digits: int, fixed: bool, grouped: bool) -> None:
        equation = self._equation
        before = equation.digits, equation.fixed, equation.grouped
        equation.digits, equation.fixed, equation.grouped = digits, fixed, grouped
        if not self._keep():
            equation.digits, equation.fixed, equation.grouped = before
            self._app.refuse()
        for name in self.sheet.outputs:
            if name in self.sheet.known:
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
                self._work, self._waited, self._altered = None, 0, False
            if self._pen_waits():
                return
            yield

    def focus(self, in_front: bool) -> None:
        if not in_front:
            self._end_typing()
            self._hide_old()

    def _hide_old(self) -> None:
        """An output that is out of date must not stand for long, nor under a menu."""
        for name in self.sheet.outputs if self._altered else ():
            if name not in self.sheet.known and self.panes.texts.get(name) != "…":
                self.panes.show(name, "…")

    def _show(self, name: str) -> None:
        """A name has been worked out: paint an output, or note how an input was read."""
        sheet, text = self.sheet, self.panes.texts.get(name, "")
        if name in sheet.outputs:
            shown = sheet.shown(name, self._equation.digits, self._equation.fixed)
            shown = in_thousands(shown) if self._equation.grouped else shown
            if shown != text:
                self.panes.show(name, shown)
            return
        note = sheet.mistakes.get(name, "") if text else ""
        if note and note != UNFINISHED and self.last_key and name == self.panes.active:
            self.shell.sound(BEEP)
        if text and not note:
            saved = self._equation.typed.get(name)
            note = reading(text, sheet.known[name]) if saved else "Full: this input is not saved"
        self.panes.notes[name] = note
        self.panes.tell()

    def bring(self, name: str) -> None:
        """Scroll an input into view."""
        panes, index = self.panes, self.sheet.inputs.index(name)
        top = max(index - panes.rows[INPUTS] + 1, min(panes.tops[INPUTS], index))
        if self.cursor < panes.rows[INPUTS]:
            self.cursor = index - top
        if top != panes.tops[INPUTS]:
            panes.tops[INPUTS] = top
            self._show_scrolled()

    def select(self, name: str) -> None:
        """Give the keys to an input or an output; or with "", to none."""
        panes, outputs = self.panes, self.sheet.outputs
        before, panes.active = panes.active, name
        panes.lit, panes.wanted, self.last_key = True, "", ""
        if name in self.sheet.inputs:
            self.bring(name)
        elif name:
            panes.notes[name] = entry.WANT
        rows = panes.all_in_view()
        if name in rows and self.cursor < len(rows):  # or a key could show it on another row
            self.cursor = rows.index(name)
        for each in (before, name):
            panes.show(each)
        if (name in outputs) != (before in outputs):  # Next becomes Solve
            x, y, w, h = self._pad.box
            self.repaint_later((x + w - 40, y + h - 15, 40, 15))
        if before in outputs:
            self.show_unit()
        if name:
            self._clear_status()
        panes.tell()

    def _clear_status(self) -> None:
        if self.panes.button:
            self.repaint_later(self.panes.button_box)  # so that its control goes too
        self.panes.say("")

    def pen(self, event: int, x: int, y: int) -> None:
        """A tap on nothing leaves the input. One on the pad's frame does not."""
        super().pen(event, x, y)
        if event == DOWN and y >= 15 and not contains(self._pad.box, x, y):
            self.select("")

    def _end_typing(self) -> None:
        """Keys that come after something else was done must not go on into a number."""
        if not self.panes.lit:
            self.select("")

    def key(self, key: str) -> bool:
        if key == "key-b":
            self._leave_for(LIST)
        elif key in ("key-left", "key-right", "key-up", "key-down") and not self.panes.active:
            self.last_key = key
        return key == "key-b" or entry.take(self, key)

    def show_unit(self) -> None:
        if self._angles != self._has_angle():
            self.repaint_later((0, 0, 160, 15))

    def put(self, name: str, text: str) -> None:
        """Give an input this text, store it, and work the outputs out again."""
        self.panes.show(name, text)
        # With no room, nothing is stored: the start of a number would pass for the whole.
        stored = self._equation.typed
        stored[name] = text[: MOST_TYPED + 1]
        if not self._keep():
            stored[name] = ""
            self._keep()
        self.sheet.changed(name)
        self._work, self._altered = self.sheet.work(), True
        if self._waited >= _PATIENCE:
            self._hide_old()
        self.show_unit()

    def solved(self, name: str, text: str) -> bool:
        """Give an input its answer. False if the book has no room for it."""
        self._before = name, self.panes.texts[name]
        self.put(name, text)
        self._hide_old()
        return bool(self._equation.typed[name])

    def _undo(self) -> None:
        self.put(*self._before)
        self._clear_status()
