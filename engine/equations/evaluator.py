"""Works a program's outputs out, a slice at a time, and again only where an input has changed."""

from engine.const import const
from engine.equations.digits import read, show
from engine.equations.number import (
    ONE,
    ZERO,
    Spoiled,
    add,
    divide,
    multiply,
    negate,
    negligible,
    size,
    sqrt,
    subtract,
)
from engine.equations.tokens import FUNCTIONS, MOST_TYPED, SOLVED, UNFINISHED, Mistake, is_number

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator, Iterator

    from engine.equations.number import Number
    from engine.equations.parser import Program

    # By name: a number, or the reason why there is none.
    Known = dict[str, Number | str]

_ARITHMETIC = {"+": add, "-": subtract, "*": multiply, "/": divide}
_CONSTANTS = {
    "pi": (3141592653589793238462643383279502884197169399375105820974945, 1, -60),
    "e": (2718281828459045235360287471352662497757, 1, -39),
}
_HALF = (5, 0, -1)
_PIECE = const(15)  # numbers of the stack
_SLICE = const(6)  # steps of plain arithmetic. A power or a function takes a slice to itself

# The last that was worked out. It is most of a loan's work, and the amount does not change it.
_annuity: "dict[tuple[Number, Number], Number]" = {}


def _function(step: str, x: "Number", degrees: bool) -> "Generator[None, None, Number]":
    """The series are imported at their first use, since many equations need none."""
    if step == "sqrt":
        return sqrt(x)
    if step in ("exp", "ln", "log"):
        from engine.equations.powers import exp, ln, log

        return (exp if step == "exp" else ln if step == "ln" else log)(x)
    from engine.equations.angles import turning

    return (yield from turning(step, x, degrees))


def _of_two(step: str, x: "Number", y: "Number", degrees: bool) -> "Generator[None, None, Number]":
    if step == "atan2(":
        from engine.equations.angles import atan2

        return (yield from atan2(x, y, degrees))
    if step not in ("^", "annuity("):
        from engine.equations.piecewise import piecewise

        return piecewise(step, x, y)
    from engine.equations.powers import raising

    if step == "^":
        return (yield from raising(x, y))
    if negligible(x):  # annuity is the worth now of 1 a period for y periods, at a rate of x
        return y
    smallness = size(x) + max(size(y), 0) + 1
    if smallness < -12:  # the formula would lose its digits, so take the start of its series
        first = multiply(multiply(x, add(y, ONE)), _HALF)
        return multiply(y, add(subtract(ONE, first), (0, 1, 2 * smallness)))
    if (x, y) not in _annuity:
        worth = divide(subtract(ONE, (yield from raising(add(ONE, x), negate(y)))), x)
        _annuity.clear()
        _annuity[x, y] = worth
    return _annuity[x, y]


def _operand(step: str, known: "Known") -> "Number":
    x = known.get(step) or _CONSTANTS.get(step) or read(step)
    if isinstance(x, str):
        raise Spoiled(x)
    if len(step) == 1:  # a digit is read once, however often it is stacked
        known[step] = x
    return x


def run(steps: str, known: "Known", degrees: bool) -> "Generator[None, None, Number]":
    """Yields after each slice, and returns the number. Raises Spoiled if there is none."""
    # 9^9^9... stacks up 250 numbers. The deeper ones are put by in pieces, as no list may be long.
    stack: list[Number] = []
    deeper: list[list[Number]] = []
    end, count = -1, 0
    while end + 1 < len(steps):  # one at a time, as a long line has 500 steps
        start, end = end + 1, steps.find(" ", end + 1)
        step = steps[start:end]
        count += 1
        if step in _ARITHMETIC:
            stack.append(_ARITHMETIC[step](stack.pop(-2), stack.pop()))
        elif step in ("~", "abs"):
            if step == "~" or stack[-1][0] < 0:
                stack[-1] = negate(stack[-1])
        elif step[-1] in "^(":
            yield
            x, count = (yield from _of_two(step, stack.pop(-2), stack.pop(), degrees)), _SLICE
            stack.append(x)
        elif step in FUNCTIONS:
            yield
            x, count = (yield from _function(step, stack.pop(), degrees)), _SLICE
            stack.append(x)
        elif step[0] not in "?:;":
            stack.append(_operand(step, known))
        elif step[0] == ":" or (step[0] == "?" and not stack.pop()[0]):  # past a branch of an if
            step = (" ;" if step[0] == ":" else " :") + step[1:] + " "
            end = steps.find(step, end) + len(step) - 1
        if len(stack) > 2 * _PIECE:
            deeper.append(stack[:_PIECE])
            stack = stack[_PIECE:]
        elif deeper and len(stack) < 2:
            stack = deeper.pop() + stack
        if count >= _SLICE:
            count = 0
            yield
    return stack[0]


def value_of(text: str, degrees: bool, label: str = "") -> "Generator[None, None, Number]":
    """What has been typed in an input, or in the calculator. Raises Mistake or Spoiled."""
    if text in ("", "-", "."):
        raise Mistake(UNFINISHED, 0, 0)
    if len(text) <= MOST_TYPED and is_number(text):
        return read(text)
    if text[0] == SOLVED and is_number(text[1:]):
        value, _, power = read(text[1:])
        return value, 1, power
    from engine.equations.typed import steps_of  # only now, since it brings the parser

    return (yield from run((yield from steps_of(text, label)), {}, degrees))


def _uses(lines: list[str], name: str) -> bool:
    """Whether a name is among the steps of any of these lines."""
    step = f" {name} "
    for steps in lines:
        if step in steps or steps.startswith(step[1:]):
            return True
    return False


class Sheet:
    """A program and its inputs' text. A name is missing from `known` until it is worked out.

    `mistakes` has a message for each input whose text has no value. `outside` is the last number
    that a root or a logarithm refused, which tells the solver how far off its domain is.
    """

    def __init__(
        self, program: "Program", typed: dict[str, str], degrees: bool, labels: dict[str, str]
    ) -> None:
        self.inputs, self.outputs, self.steps = program
        self.typed, self.degrees, self.labels = typed, degrees, labels
        self.known: Known = {}
        self.mistakes: dict[str, str] = {}
        self.outside = ZERO

    def changed(self, name: str) -> None:
        """Forget an input's value, and all that depends on it. Then begin `work` afresh."""
        self.known.pop(name, None)
        self.mistakes.pop(name, None)
        stale = [name]
        for output, steps in zip(self.outputs, self.steps):
            for each in stale:
                if _uses([steps], each):
                    self.known.pop(output, None)
                    stale.append(output)
                    break

    def part_for(self, output: str) -> "Sheet":
        """A sheet of only this output and the names that it depends on, with what is known."""
        outputs: list[str] = []
        lines: list[str] = []
        for at in range(len(self.outputs) - 1, -1, -1):
            if self.outputs[at] == output or _uses(lines, self.outputs[at]):
                outputs.insert(0, self.outputs[at])
                lines.insert(0, self.steps[at])
        inputs = [name for name in self.inputs if _uses(lines, name)]
        part = Sheet((inputs, outputs, lines), self.typed, self.degrees, self.labels)
        part.known, part.mistakes = self.known.copy(), self.mistakes.copy()
        return part

    def work(self) -> "Iterator[str | None]":
        """Yields after each slice: a name that has just been worked out, or None."""
        known = self.known
        for name in self.inputs + self.outputs:
            if name in known:
                continue
            try:
                if name in self.inputs:
                    text, label = self.typed.get(name, ""), self.labels.get(name, "")
                    known[name] = yield from value_of(text, self.degrees, label)
                else:
                    steps = self.steps[self.outputs.index(name)]
                    known[name] = yield from run(steps, known, self.degrees)
            except Spoiled as why:
                known[name] = why.args[0]
                if len(why.args) > 1:
                    self.outside = why.args[1]
            except Mistake as mistake:
                self.mistakes[name] = message = mistake.args[0]
                known[name] = ("Needs " if message == UNFINISHED else "Mistake in ") + name
            yield name

    def shown(self, name: str, digits: int = 6, fixed: bool = False) -> str:
        """A number as `digits.show` gives it, or why there is none."""
        x = self.known[name]
        return x if isinstance(x, str) else show(x, digits, fixed)
