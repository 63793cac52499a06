"""Reads an equation's lines into steps for a stack, by the shunting-yard method.

A step that ends in "(" takes two numbers, as in "a b min(" and "a b <(". `if(t, a, b)` becomes
"t 0 !=( ?1 a :1 b ;1": a "?" jumps to its ":" at a zero, and a ":" jumps to its ";".
"""

from engine.const import const
from engine.equations.tokens import (
    CALLS,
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

_MOST_LINES = 12
_MOST_NAMES = 20
_MOST_LETTERS = 16
_MOST_BRACKETS = 16

# What may wait for its operands, and how tightly it binds. It waits as its place in this list, in
# one byte. "~" is the step for a unary minus.
_TESTS = ("<", "<=", ">", ">=", "==", "!=")
_WAITING = _TESTS + ("+", "-", "*", "/", "~", "√", "^", "(") + FUNCTIONS + CALLS
_RANKS = b"\1\1\1\1\1\1\2\2\3\3\4\4\5"
_BRACKET = const(13)
_BUILT_IN = FUNCTIONS + ("pi",)
_NO_OPERATOR = "Expected + - * / or ^ here"


def parse(text: str, pause: "Callable[[], object] | None" = None, typed: bool = False) -> "Program":
    """Raises Mistake at the first one. `pause` is called at each token, as a long text is slow.

    What is `typed` in an input may have a %, and compares only inside an if.
    """
    reader = _Reader(text, pause, typed)
    reader.inputs.sort(key=lambda name: name.lower() + " " + name)
    return reader.inputs, reader.outputs, reader.steps


def _pop(waiting: bytearray) -> int:
    """A board's bytearray has no `pop`."""
    last = waiting[-1]
    waiting[-1:] = b""
    return last


class _Reader:
    def __init__(self, text: str, pause: "Callable[[], object] | None", typed: bool) -> None:
        self.inputs: list[str] = []
        self.outputs: list[str] = []
        self.steps: list[str] = []
        if len(text) > MOST_CHARACTERS:
            raise Mistake(f"The limit is {MOST_CHARACTERS} characters", MOST_CHARACTERS, len(text))
        self._text, self._end, self._pause, self._typed = text + "\n", 0, pause, typed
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
        elif token in "<>=!" and text[at : at + 2] in _TESTS + ("<>",):
            token = text[at : at + 2]
        self._start, self._end, self._token = at, at + len(token), token
        return token

    def _check(self, good: object, message: str, most: int = 0) -> None:
        if not good:
            message = f"The limit is {most} {message}" if most else message
            raise Mistake(message, self._start, self._end - (self._token == "\n"))

    def _add(self, names: list[str]) -> None:
        self._check(len(self._token) <= _MOST_LETTERS, "letters a name", _MOST_LETTERS)
        names.append(self._token)
        self._check(len(self.inputs + self.outputs) <= _MOST_NAMES, "names", _MOST_NAMES)

    def _step(self, step: str) -> None:
        self._steps.extend(step.encode())
        self._steps.append(32)

    def _line(self) -> None:
        name = self._token
        self._check(len(self.steps) < _MOST_LINES, "lines", _MOST_LINES)
        self._check(name[0] in LETTERS, "Start a line with a name and =")
        self._check(name not in _BUILT_IN and name != "e", "This name is built in")
        self._check(name not in self.outputs, "An earlier line sets this name")
        self._check(name not in self.inputs, "Set this before it is used")
        self._add(self.outputs)
        self._check(self._next() == "=", "Expected = here")
        self._steps = bytearray()  # a growing str would be copied at each step
        waiting = bytearray()
        opened: list[list[int]] = []  # where each open bracket is, and then its commas
        while self._token != "\n":
            self._operand(waiting, opened)
            self._operator(waiting, opened)
        if opened:
            raise Mistake("This ( is never closed", opened[-1][0], self._start)
        self.steps.append(self._steps.decode())

    def _operand(self, waiting: bytearray, opened: list[list[int]]) -> None:
        """A number or a name, with the signs, functions and open brackets before it."""
        while True:
            token = self._next()
            named = token[0] in LETTERS
            call = named and self._text[skip(self._text, self._end, " ")] == "("
            if token in FUNCTIONS or call:
                if token.lower() not in _WAITING:
                    from engine.equations.nearest import unknown

                    self._check(False, unknown(token, self.inputs + self.outputs))
                token = token.lower()
                waiting.append(_WAITING.index(token))
                message, token = "Expected ( after " + token, self._next()
                self._check(call, message)
            if token == "(":
                opened.append([self._start])
                self._check(len(opened) <= _MOST_BRACKETS, "( deep", _MOST_BRACKETS)
                waiting.append(_BRACKET)
            elif token in "-√":
                waiting.append(_WAITING.index(token.replace("-", "~")))
            elif token != "+":
                break
        if named:
            self._check(token != self.outputs[-1], "A line cannot use its own name")
            if not (token in self.inputs or token in self.outputs or token in ("pi", "e")):
                self._add(self.inputs)
        else:
            self._check(token[0] in DIGITS + "." and token != ".", "Expected a number or a name")
        self._step(token)

    def _operator(self, waiting: bytearray, opened: list[list[int]]) -> None:
        """Any closing brackets and per cents, then an operator, a comma or the end of the line."""
        while True:
            token = self._next().replace("<>", "!=")
            if token in _TESTS or token == "=":
                in_if = any(_WAITING[each] == "if" for each in waiting)
                self._check(in_if or not (self._typed or token == "="), _NO_OPERATOR)
                token = "==" if token == "=" else token
                self._check(not self._send(waiting, 1), "Compare only two at a time")
            elif token in "+-*/^":
                # ^ groups from the right, so it sends nothing ahead of itself.
                self._send(waiting, _RANKS[_WAITING.index(token)] + (token == "^"))
            elif token == "%" and self._typed:
                sent = len(self._steps)
                self._send(waiting, 4)
                # 1.21^50% could be a share of the power, or of its exponent.
                self._check("^" not in self._steps[sent:].decode(), _NO_OPERATOR)
                self._step("%+" if waiting and _WAITING[waiting[-1]] in "+-" else token)
                continue
            else:
                self._check(token in ",)\n", _NO_OPERATOR)
                self._send(waiting, 1)
                if token == "\n":
                    return
                self._check(opened, "This ) was never opened" if token == ")" else _NO_OPERATOR)
                self._argument(waiting, opened)
                if token == ",":
                    return
                continue
            waiting.append(_WAITING.index(token))
            return

    def _send(self, waiting: bytearray, rank: int) -> bool:
        """Make steps of the operators that bind at least so tightly. True if one compares."""
        step = ""
        while waiting and waiting[-1] < _BRACKET and _RANKS[waiting[-1]] >= rank:
            step = _WAITING[_pop(waiting)]
            self._step(step + "(" if step in _TESTS else step.replace("√", "sqrt"))
        return step in _TESTS

    def _argument(self, waiting: bytearray, opened: list[list[int]]) -> None:
        """A comma or a closing bracket has ended one."""
        name = _WAITING[waiting[-2]] if len(waiting) > 1 and waiting[-2] > _BRACKET else ""
        if name in CALLS:
            from engine.equations.calls import steps_after

            steps = steps_after(name, self._text, opened, self._start)
        else:
            self._check(self._token == ")", _NO_OPERATOR)
            steps = name
        if steps:
            self._step(steps)
        opened[-1].append(self._start)
        if self._token == ")":
            opened.pop()
            waiting[-2 if name else -1 :] = b""
