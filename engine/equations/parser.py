"""Reads an equation's lines into steps for a stack, by the shunting-yard method."""

from engine.const import const
from engine.equations.tokens import (
    DIGITS,
    FUNCTIONS,
    LETTERS,
    MOST_CHARACTERS,
    Mistake,
    number_end,
    skip,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    # The inputs in alphabetical order; then each line's output, and its steps, each
    # followed by a space.
    Program = tuple[list[str], list[str], list[str]]

MOST_LINES = 12
MOST_NAMES = 20
MOST_LETTERS = 16
MOST_BRACKETS = 16

# What may wait for its operands, and how tightly it binds. It waits as its place in this list, in
# one byte. "~" is the step for a unary minus, and "," for annuity.
_WAITING = (",", "+", "-", "*", "/", "~", "^", "(", "annuity") + FUNCTIONS
_RANKS = b"\1\2\2\3\3\4\5"
_COMMA = const(0)
_MINUS = const(5)
_BRACKET = const(7)
_ANNUITY = const(8)  # a function only before a bracket, so older equations may keep it as a name
_BUILT_IN = FUNCTIONS + ("pi",)
_TWO_NUMBERS = "Write annuity(rate, periods)"


def parse(text: str, pause: "Callable[[], object] | None" = None) -> "Program":
    """Raises Mistake at the first one. `pause` is called at each token, as a long text is slow."""
    reader = _Reader(text, pause)
    reader.inputs.sort(key=lambda name: name.lower() + " " + name)
    return reader.inputs, reader.outputs, reader.steps


def _pop(waiting: bytearray) -> int:
    """A board's bytearray has no `pop`."""
    last = waiting[-1]
    waiting[-1:] = b""
    return last


class _Reader:
    def __init__(self, text: str, pause: "Callable[[], object] | None") -> None:
        self.inputs: list[str] = []
        self.outputs: list[str] = []
        self.steps: list[str] = []
        if len(text) > MOST_CHARACTERS:
            raise Mistake(f"The limit is {MOST_CHARACTERS} characters", MOST_CHARACTERS, len(text))
        self._text, self._end, self._pause = text + "\n", 0, pause
        while self._end < len(text):
            if self._next() != "\n":
                self._line()
        if not self.steps:
            raise Mistake("Write a line such as y = 2 * x", 0, 0)

    def _next(self) -> str:
        """Move on to the next token. What is built in may be in capitals, but E is not e."""
        if self._pause:
            self._pause()
        text, at = self._text, self._end
        token = text[at]
        if token == " ":
            at = skip(text, at, " ")
            token = text[at]
        if token in LETTERS:
            token = text[at : skip(text, at + 1, LETTERS + DIGITS)]
            if len(token) > 1 and token.lower() in _BUILT_IN:
                token = token.lower()
        elif token in DIGITS or token == ".":
            token = text[at : number_end(text, at)] or token
        self._start, self._end, self._token = at, at + len(token), token
        return token

    def _check(self, good: object, message: str, most: int = 0) -> None:
        if not good:
            message = f"The limit is {most} {message}" if most else message
            raise Mistake(message, self._start, self._end - (self._token == "\n"))

    def _add(self, names: list[str]) -> None:
        self._check(len(self._token) <= MOST_LETTERS, "letters a name", MOST_LETTERS)
        names.append(self._token)
        self._check(len(self.inputs + self.outputs) <= MOST_NAMES, "names", MOST_NAMES)

    def _step(self, step: str) -> None:
        self._steps.extend(step.encode())
        self._steps.append(32)

    def _line(self) -> None:
        name = self._token
        self._check(len(self.steps) < MOST_LINES, "lines", MOST_LINES)
        self._check(name[0] in LETTERS, "Start a line with a name and =")
        self._check(name not in _BUILT_IN and name != "e", "This name is built in")
        self._check(name not in self.outputs, "An earlier line sets this name")
        self._check(name not in self.inputs, "Set this before it is used")
        self._add(self.outputs)
        self._check(self._next() == "=", "Expected = here")
        self._steps = bytearray()  # a growing str would be copied at each step
        waiting = bytearray()
        opened: list[int] = []
        while self._token != "\n":
            self._operand(waiting, opened)
            self._operator(waiting, opened)
        if opened:
            raise Mistake("This ( is never closed", opened[-1], self._start)
        self.steps.append(self._steps.decode())

    def _operand(self, waiting: bytearray, opened: list[int]) -> None:
        """A number or a name, with the signs, functions and open brackets before it."""
        while True:
            token = self._next()
            named = token[0] in LETTERS
            call = named and self._text[skip(self._text, self._end, " ")] == "("
            if token in FUNCTIONS or call:
                token = token.lower()
                self._check(token in _WAITING, "Not a function. Is a * missing?")
                waiting.append(_WAITING.index(token))
                message, token = "Expected ( after " + token, self._next()
                self._check(call, message)
            if token == "(":
                opened.append(self._start)
                self._check(len(opened) <= MOST_BRACKETS, "( deep", MOST_BRACKETS)
                waiting.append(_BRACKET)
            elif token == "-":
                waiting.append(_MINUS)
            elif token != "+":
                break
        if named:
            self._check(token != self.outputs[-1], "A line cannot use its own name")
            if not (token in self.inputs or token in self.outputs or token in ("pi", "e")):
                self._add(self.inputs)
        else:
            self._check(token[0] in DIGITS + "." and token != ".", "Expected a number or a name")
        self._step(token)

    def _operator(self, waiting: bytearray, opened: list[int]) -> None:
        """Any closing brackets, then an operator or the end of the line."""
        while True:
            token, last = self._next(), -1
            known = token in ("+", "-", "*", "/", "^", ")", "\n")
            known = known or (token == "," and any(each == _ANNUITY for each in waiting))
            self._check(known, "Expected + - * / or ^ here")
            # ^ groups from the right, so it sends nothing ahead of itself.
            rank = 1 if token in ")\n" else _RANKS[_WAITING.index(token)] + (token == "^")
            while waiting and waiting[-1] < _BRACKET and _RANKS[waiting[-1]] >= rank:
                last = _pop(waiting)
                self._step(_WAITING[last])
            if token == ",":
                self._check(waiting[-2] == _ANNUITY and last != _COMMA, _TWO_NUMBERS)
            if token != ")":
                if token != "\n":
                    waiting.append(_WAITING.index(token))
                return
            self._check(opened, "This ) was never opened")
            opened.pop()
            _pop(waiting)
            if waiting and waiting[-1] > _ANNUITY:
                self._step(_WAITING[_pop(waiting)])
            elif waiting and waiting[-1] == _ANNUITY:
                self._check(last == _COMMA, _TWO_NUMBERS)
                _pop(waiting)
