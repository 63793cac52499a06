"""The calculator's display and keys."""

from micropython import const

from engine.equations import calculator
from engine.equations.calculator import VERSION, Calculator
from engine.equations.tokens import has_angle
from palmtop.form import BEEP, Form
from palmtop.key_pad import KeyPad, tail
from palmtop.labels import Glyphs, label

TYPE_CHECKING = False
if TYPE_CHECKING:
    from palmtop.screen import Layer
    from palmtop.shell import Shell

_KEYS = "\x14\x15\x16\x17\b\b789/\x18\x19456*√%123-±±00.+=="
_NAMES = {
    calculator.MEMORY_CLEAR: "MC",
    calculator.MEMORY_RECALL: "MR",
    calculator.MEMORY_MINUS: "M-",
    calculator.MEMORY_PLUS: "M+",
    calculator.CLEAR: "C",
    calculator.CLEAR_ENTRY: "CE",
    calculator.SIGN: "+/-",
}
_LARGE_SIGNS = "0123456789.-e"
_EQUALS = const(25)  # its place among the controls
_RIGHT = const(154)
_WIDEST = const(148)
_NUMBER = (6, 31, 148, 15)  # where it shows


def _new_equation(shell: "Shell") -> None:
    """Queued behind the launch of Equations, which is the shell's app by then."""
    shell.app.new()


class App(Form):
    menu = "apps.equations.menu.EquationsMenu"
    writes = "digits"
    remembered = ("_unit", "typing")
    _in_front = True
    _unit = ""  # of angles. It shows from when the first is typed

    def __init__(self, shell: "Shell") -> None:
        from apps.calculator import grid  # wanted only now

        super().__init__(shell)
        record = shell.saver.load(shell.app_name, VERSION)
        degrees = self._in_degrees() if b"(" in (record or b"") else True
        try:
            self._calculator = Calculator(record, degrees, shell.listen)
        except ValueError:
            self._calculator = Calculator(None, degrees, shell.listen)
            shell.saver.trouble = "damaged"
        cells = grid.cells((2, 52, 156, 90), 6, 5)
        self._pad = KeyPad(self, cells[0], 6, cells)
        self._pad.font = self._large = self.screen.font(__file__.rpartition("/")[0], "large")
        self._pad.show(_KEYS, _NAMES)
        self.cursor = _EQUALS
        self._label: Layer = label(self.screen, _NUMBER, right=True)
        self.labels = ((self._label, _NUMBER),)

    def _in_degrees(self) -> bool:
        """The unit is in Equations' record, which is read only once there is an angle."""
        from engine.equations.book import VERSION, in_degrees

        return in_degrees((self.shell.saver.load_pieces("equations", VERSION) or [b""])[0])

    @property
    def typing(self) -> tuple[str, bytes, bool]:
        """What the next key's meaning may depend on, beside the record."""
        return self._calculator.last, self._calculator.cleared, self._calculator.degrees

    @typing.setter
    def typing(self, typing: tuple[str, bytes, bool]) -> None:
        self._calculator.last, self._calculator.cleared, self._calculator.degrees = typing

    def record(self) -> bytes:
        return self._calculator.record()

    def paint(self) -> None:
        screen, shell = self.screen, self.shell
        self.title("Calculator")
        self._paint_unit()
        screen.box((2, 17, 156, 32), 2)
        self._note, self._memory = "", False
        self._paint_display()
        self._pad.paint()
        self.button("Done", 2, 147, 36, shell.back)
        screen.text("Equations:", 99 - screen.width("Equations:"), 147)
        self.button("List", 102, 147, 25, shell.launch, "equations")
        self.button("New", 132, 147, 25, self._new)

    def _new(self) -> None:
        self.shell.launch("equations")
        self.shell.later(_new_equation, self.shell)

    def _paint_unit(self) -> None:
        self.screen.text(self._unit, 157 - self.screen.width(self._unit), 1)

    def _paint_display(self) -> None:
        """Only what has changed since `_note` and `_memory` were painted."""
        screen, state = self.screen, self._calculator
        if not self._unit and has_angle(state.entry):
            state.degrees = self._in_degrees()
            self._unit = "Degrees" if state.degrees else "Radians"
            self._paint_unit()
        if state.has_memory() != self._memory:
            self._memory = not self._memory
            screen.fill(5, 18, 12, 11)
            screen.text("M" if self._memory else "", 6, 18, True)
        note = screen.fit(state.note(), 134)
        if note != self._note:
            width = screen.width(note)
            left = _RIGHT - max(width, screen.width(self._note))
            self._note = note
            screen.fill(left, 18, _RIGHT + 1 - left, 11)
            screen.text(note, _RIGHT - width, 18)
        self._show_number()

    def focus(self, in_front: bool) -> None:
        if in_front != self._in_front:
            self._in_front = in_front
            if in_front:
                self.screen.fill(*_NUMBER)
            self._show_number()

    def _show_number(self) -> None:
        """In large figures, if they have its signs and there is room. Else as its end, in bold."""
        screen, line, text = self.screen, self._label, self._calculator.shown()
        large = not text.strip(_LARGE_SIGNS) and screen.width(text, self._large) <= _WIDEST
        font = self._large if large else screen.bold
        text = tail(screen, text, _WIDEST, font)
        y = 31 if large else 34
        if not self._in_front:  # a label shows whole or not at all, and a menu covers only a part
            screen.text(text, _RIGHT - screen.width(text, font), y, font)
            text = ""
        if line.font.font is not font:
            line.text = ""  # the other font may lack its letters
            line.font = Glyphs(font)
        if line.text != text:
            line.text = text
            line.anchored_position = (screen.px(_RIGHT), screen.px(y))
            screen.dirty = True

    def key(self, key: str) -> bool:
        shell, state = self.shell, self._calculator
        if key == "key-b":
            shell.back()
            return True
        if key == "\n":
            if shell.inputs.keyed and self.cursor != _EQUALS:
                return False  # a real Enter taps what the cursor is on
            key = "="
        if len(key) > 1 or (key < " " and key not in _KEYS):
            return False
        if not shell.inputs.by_cursor:
            self.cursor, self.screen.dirty = _EQUALS, True  # the key may paint nothing
        if not state.press(key):
            shell.sound(BEEP)
        shell.saver.changed()
        self._paint_display()
        return True
