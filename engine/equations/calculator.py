"""A pocket calculator: it works left to right, on the arithmetic of `number`.

Its record is a version byte, then UTF-8 fields parted by tabs: the text being entered; the fault
on show; the operator that waits; the operator that "=" repeats; "?" if the number on show has
been given since the operator; then that number, the other operand and the memory, each as the
three integers of a Number, parted by spaces.
"""

from engine.equations.digits import MOST_DIGITS, READ_AS, reading, show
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
    negligible,
    size,
    sqrt,
    subtract,
)
from engine.equations.tokens import (
    DIGITS,
    MOST_EXCESS,
    MOST_TYPED,
    UNFINISHED,
    Mistake,
    edited,
    plain_sign,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from engine.equations.number import Number

VERSION = 1
# Keys that no keyboard has.
SIGN = "±"
MEMORY_CLEAR, MEMORY_RECALL, MEMORY_MINUS, MEMORY_PLUS = _MEMORY = "\x14\x15\x16\x17"
CLEAR_ENTRY, CLEAR = "\x18\x19"

_OPERATORS = {"+": add, "-": subtract, "*": multiply, "/": divide}
_BEFORE_A_SIGN = "+-*/^(,√e"  # or nothing. Anywhere else, the key stays as a mistake
_PER_CENT = (1, 0, -2)
_LONGEST_NOTE = 26  # characters
_START_AGAIN = "Press C to start again"


def _stored(field: str) -> "Number":
    value, error, power = map(int, field.split(" "))
    if len(field) > 100 or error < 0 or not -250 < size((value, error, power)) <= 101:
        raise ValueError("not a saved number")
    return value, error, power


def _begins_a_number(key: str) -> bool:
    return key == MEMORY_RECALL or (key > " " and plain_sign(key) not in "+-*/%√=" + SIGN)


class Calculator:
    """`entry` is the number being entered, as text. It is read as an input of Equations is.

    `fault` is shown in place of a result. `pause` is called between slices of slow work.
    """

    def __init__(
        self,
        record: "bytes | None" = None,
        degrees: bool = True,
        pause: "Callable[[], object] | None" = None,
    ) -> None:
        """ValueError if the record is not one of ours."""
        self.memory, self.degrees, self._pause = ZERO, degrees, pause
        self._clear()
        self.last = self._refusal = ""  # the last key, and why it was refused
        self.cleared = b""  # the record from before a typed c, until it is sure to be C
        if record is not None:
            self._restore(record)

    def _restore(self, record: bytes) -> None:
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

    def note(self) -> str:
        """Why a key was refused, what is wrong, how the entry was read, or the sum so far."""
        if self._refusal or (self.mistake and self.entry != "-"):
            return self._refusal or self.mistake
        waiting = ""
        if self.operator and not self.fault:
            waiting = show(self._other, MOST_DIGITS) + " " + self.operator
        read = reading(self.entry, self._value) if self.entry and not self.mistake else ""
        if waiting and read.startswith(READ_AS) and len(waiting + read) < _LONGEST_NOTE:
            return READ_AS + waiting + " " + read[len(READ_AS) :]
        return read or waiting

    def has_memory(self) -> bool:
        return not negligible(self.memory)

    def _clear(self, fault: str = "") -> None:
        self.operator = self._repeat = ""
        self.number = self._other = ZERO
        self.fault, self._given = fault, False
        self._enter("")

    def _enter(self, text: str) -> None:
        """`_value` is then the text's number, or the fault that it leads to."""
        self.entry, self.mistake = text, ""
        self._value: Number | str = ZERO
        try:
            if text:
                from engine.equations.evaluator import value_of  # not needed to open

                self._value = finished(value_of(text, self.degrees), self._pause)
        except Spoiled as why:
            self._value = why.args[0]
        except Mistake as mistake:
            self.mistake = mistake.args[0]

    def _give(self, x: "Number") -> None:
        self._enter("")
        self.number, self._given, self.fault, self._repeat = x, True, "", ""

    def _type(self, text: str) -> None:
        self._give(ZERO)
        self._enter(text[: MOST_TYPED + MOST_EXCESS])
        self._given = bool(text)

    def press(self, key: str) -> bool:
        """A key, or a typed character. False if it is refused, and `note` then says why."""
        if plain_sign(key) == " " and self.last == "√" and not self.entry:
            return True
        if self.last == "√" and not (self.entry or self.fault) and _begins_a_number(key):
            self._type(self.shown() + "√")  # a mistake: the root may have been meant for this one
        cleared, self.cleared = self.cleared, b""
        entry, clears = self.entry, key in "cC" and not self._in_word(key)
        if cleared and entry + key in ("o", "O", "ei"):  # the c was no C: it began cos or ceil
            self._restore(cleared)
            for letter in "c" + entry if entry else self.last:
                self._act(letter)
        elif clears or entry + key == "e":
            self.cleared = self.record() if clears else cleared
        self._refusal = self._act(CLEAR if clears else key)
        self.last = key
        return not self._refusal

    def _in_word(self, key: str) -> bool:
        """Whether a typed c goes on with a word, as in acos or ACOS."""
        before = self.entry[-1:]
        return before.isupper() if key == "C" else before.isalpha()

    def _act(self, key: str) -> str:
        """Gives the reason if the key is refused."""
        entry = self.entry
        text = edited(entry, key, self.last)
        key = plain_sign(key)
        if key == CLEAR:
            self._clear()
        elif key == MEMORY_CLEAR:
            self.memory = ZERO
        elif self.fault and (self.operator or key in _OPERATORS):
            # The rest of a spoilt sum must not pass for a new one, so it waits for "=" or C.
            self.operator = "" if key == "=" else "+"
            return "" if key == "=" else _START_AGAIN
        elif key == MEMORY_RECALL:
            self._recall()
        elif key == CLEAR_ENTRY:
            self._type("")
        elif key == SIGN:
            self._change_sign()
        elif key in _OPERATORS and (entry == "-" or not (entry or self._given)):
            self._before_a_number(key)
        elif key == "=" and self.mistake and "if(" in entry.lower().replace(" ", ""):
            self._type(text)  # part of a comparison
        elif key == "%" and "^" in entry and entry[-1] != ")":
            self._type(text)  # a mistake, as in an input
        elif key == "√" and not (entry or self._given) and (self.operator or self._blank()):
            self._type(key)  # of the number that comes next
        elif key in _MEMORY or key == "=" or (key in "+-*/%√" and not self.mistake):
            return self._command(key)
        elif text[:1] == "^" and self._repeat:  # just after "="
            self._type(self._base() + text)
        elif key == "\b" and not entry:
            return "Nothing to rub out"
        elif key in DIGITS and entry in ("0", "-0"):
            self._type(entry[:-1] + key)
        elif key in ".," and entry in ("", "-"):
            self._type(entry + "0" + key)
        elif text != entry:
            self._type(text)
        return ""

    def _recall(self) -> None:
        """A sign or a root that waits for a number takes the memory. Nothing else is dropped."""
        entry, x = self.entry, self.memory if self.has_memory() else ZERO
        if self.mistake and entry not in ("-", "√"):
            self._type(entry + "MR")  # a mistake, since the memory's digits do not fit a text
            return
        self._give(negate(x) if entry == "-" else x)
        if entry == "√":
            self._command(entry)

    def _base(self) -> str:
        """The result on show, as the start of a power; "" unless its digits are all of it."""
        (value, error, _), text = self.number, self.shown()
        if error or len(str(abs(value)).rstrip("0")) > MOST_DIGITS:
            return ""
        return f"({text})" if value < 0 or "e" in text else text

    def _blank(self) -> bool:
        """Whether the 0 on show is no result, as that of 9 - 9 = is."""
        worked = self._repeat or self.last in ("%", MEMORY_PLUS, MEMORY_MINUS)
        return self.number == ZERO and not worked

    def _change_sign(self) -> None:
        """In an unfinished text, the sign is that of its last number, or of the one to come."""
        entry = self.entry
        at = len(entry.rstrip(DIGITS + ".")) if self.mistake else int(entry[:1] == "-")
        before, after = entry[:at], entry[at:]
        if not entry and (self._given or (self.number != ZERO and not self.operator)):
            self._give(negate(self.number))
        elif before[-1:] == "-" and before[-2:-1] in _BEFORE_A_SIGN:
            self._type(before[:-1] + after)
        else:
            self._type(before + ("-" if before[-1:] in _BEFORE_A_SIGN else SIGN) + after)

    def _before_a_number(self, key: str) -> None:
        """An operator where a number may begin. A minus is its sign, as in 6*-2."""
        goes_on = self.operator or self._repeat  # even from a result of 0
        if key == "-" and (self.operator or (negligible(self.number) and not goes_on)):
            self._type("" if self.entry else "-")
            return
        number = self._other if self.operator else self.number
        self._type("")
        self.number = self._other = number
        # Of two operators, the second counts. A first + adds nothing, so +5% is not 5% of 0.
        self.operator = key if goes_on or key != "+" or number != ZERO else ""

    def _command(self, key: str) -> str:
        if self.mistake or self.fault:
            return self.mistake or _START_AGAIN
        if self.operator and not self._given and key != "=":
            return UNFINISHED
        try:
            if isinstance(self._value, str):
                raise Spoiled(self._value)
            if self.entry:
                self._give(self._value)
            if key == "√":
                self._give(sqrt(self.number))
            else:
                self._work(key)
        except Spoiled as why:
            waits = key in _OPERATORS or (key == "√" and self.operator)
            self._clear(why.args[0])
            self.operator = "+" if waits else ""
        return ""

    def _work(self, key: str) -> None:
        x, operator = self.number, self.operator
        if key == "%":  # 200 + 10 % is 220, and 200 * 10 % is 20
            x = multiply(x, _PER_CENT)
            x = multiply(x, self._other) if operator in ("+", "-") else x
        if operator:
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
