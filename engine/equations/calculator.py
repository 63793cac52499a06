"""A pocket calculator: it works left to right, on the arithmetic of `number`.

Its record is a version byte, then UTF-8 fields parted by tabs: the text being entered; the fault
on show; the operator that waits; the operator that "=" repeats; "?" if the number on show has
been given since the operator; then that number, the other operand and the memory, each as the
three integers of a Number, parted by spaces.
"""

from engine.equations.digits import MOST_DIGITS, read, show
from engine.equations.number import (
    DIVISION,
    DOMAIN,
    LOST,
    OVERFLOW,
    ZERO,
    Spoiled,
    add,
    divide,
    finished,
    multiply,
    negate,
    size,
    subtract,
)
from engine.equations.tokens import DIGITS, MOST_EXCESS, MOST_TYPED, Mistake, is_number

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from engine.equations.number import Number

VERSION = 1
# Keys that no keyboard has.
SIGN = "±"
MEMORY_CLEAR, MEMORY_RECALL, MEMORY_MINUS, MEMORY_PLUS = _MEMORY = "\x14\x15\x16\x17"
CLEAR_ENTRY = "\x18"

_OPERATORS = {"+": add, "-": subtract, "*": multiply, "/": divide}
_PER_CENT = (1, 0, -2)


def _stored(field: str) -> "Number":
    value, error, power = map(int, field.split(" "))
    if len(field) > 100 or error < 0 or not -250 < size((value, error, power)) <= 101:
        raise ValueError("not a saved number")
    return value, error, power


class Calculator:
    """`entry` is the text being entered, and `mistake` says why it has no value.

    `fault` is shown in place of a result. `pause` is called between slices of slow work.
    """

    def __init__(
        self, record: "bytes | None" = None, pause: "Callable[[], object] | None" = None
    ) -> None:
        """ValueError if the record is not one of ours."""
        self.memory, self._pause = ZERO, pause
        self._clear()
        if record is not None:
            fields = record[1:].decode().split("\t")
            entry, self.fault, self.operator, self._repeat, given = fields[:5]
            self.number, self._other, self.memory = map(_stored, fields[5:])
            if (
                record[0] != VERSION
                or len(entry) > MOST_TYPED + MOST_EXCESS
                or min(entry.encode() + b" ") < 32
                or self.fault not in ("", DIVISION, DOMAIN, LOST, OVERFLOW)
                or given not in ("", "?")
                or not all(key in _OPERATORS for key in (self.operator or "+", self._repeat or "+"))
            ):
                raise ValueError("not a saved calculator")
            self._given = bool(given)
            self._enter(entry)

    def record(self) -> bytes:
        fields = [self.entry, self.fault, self.operator, self._repeat, "?" * self._given]
        fields += ["%d %d %d" % x for x in (self.number, self._other, self.memory)]
        return bytes((VERSION,)) + "\t".join(fields).encode()

    def shown(self) -> str:
        return self.entry or self.fault or show(self.number, MOST_DIGITS)

    def waiting(self) -> str:
        """The sum so far, as "12 *", while it waits for its second number."""
        if self.fault or not self.operator:
            return ""
        return show(self._other, MOST_DIGITS) + " " + self.operator

    def _clear(self, fault: str = "") -> None:
        self.entry = self.mistake = self._steps = self.operator = self._repeat = ""
        self.number = self._other = ZERO
        self.fault, self._given = fault, False

    def _enter(self, text: str) -> None:
        self.entry, self.mistake, self._steps = text, "", ""
        if text and not (len(text) <= MOST_TYPED and is_number(text)):
            from engine.equations.typed import steps_of  # rare, and as large as all the rest

            try:
                self._steps = finished(steps_of(text), self._pause)
            except Mistake as mistake:
                self.mistake = mistake.args[0]

    def reading(self) -> str:
        """What an entry such as 1,500 is read as; "" for a plain number or a sum."""
        return self._steps[:-1] if is_number(self._steps[:-1]) else ""

    def _give(self, x: "Number") -> None:
        self._enter("")
        self.number, self._given, self.fault, self._repeat = x, True, "", ""

    def press(self, key: str) -> bool:
        """A key, or plain text that is typed. False if it is refused."""
        entry = self.entry
        if key == "C":
            self._clear()
        elif key == MEMORY_CLEAR:
            self.memory = ZERO
        elif self.fault and (self.operator or key in _OPERATORS):
            # The rest of a spoilt sum must not pass for a new one, so it waits for "=" or C.
            self.operator = "" if key == "=" else "+"
            return False
        elif key in (MEMORY_RECALL, CLEAR_ENTRY):
            self._give(self.memory if key == MEMORY_RECALL else ZERO)
        elif key == SIGN:
            if entry or self.number == ZERO or (self.operator and not self._given):
                self._type(entry[1:] if entry[:1] == "-" else "-" + (entry or "0"))
            else:
                self._give(negate(self.number))
        elif key == "\b":
            if not entry:
                return False
            self._type("" if entry[:-1] == "-" else entry[:-1])
        elif key in _MEMORY or key == "=" or (key in "+-*/%" and not self.mistake):
            if self.mistake or self.fault:
                return False
            self._command(key)
        elif len(entry + key) > MOST_TYPED + MOST_EXCESS:
            return False
        elif key in DIGITS and entry in ("0", "-0"):
            self._type(entry[:-1] + key)
        elif entry or key != " ":
            self._type((entry or "0" * (key in ".,")) + key)
        return True

    def _type(self, text: str) -> None:
        self._give(ZERO)
        self._enter(text)

    def _command(self, key: str) -> None:
        try:
            if self._steps:
                from engine.equations.evaluator import run

                self._give(finished(run(self._steps, {}, True), self._pause))
            elif self.entry:
                self._give(read(self.entry))
            self._work(key)
        except Spoiled as why:
            self._clear(why.args[0])
            self.operator = key if key in _OPERATORS else ""

    def _work(self, key: str) -> None:
        x, operator = self.number, self.operator
        if key == "%":  # 200 + 10 % is 220, and 200 * 10 % is 20
            x = multiply(x, _PER_CENT)
            x = multiply(x, self._other) if operator in ("+", "-") else x
        if operator and (self._given or key not in _OPERATORS):
            x, self._other = _OPERATORS[operator](self._other, x), x
        elif key == "=" and self._repeat:
            operator = self._repeat
            x = _OPERATORS[operator](x, self._other)
        if key in _MEMORY:
            self.memory = (add if key == MEMORY_PLUS else subtract)(self.memory, x)
        self.number, self._given = x, False
        self._repeat = operator if key == "=" else ""
        self.operator = key if key in _OPERATORS else ""
        if self.operator:
            self._other = x
