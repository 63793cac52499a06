"""Decimal numbers that know how wrong they may be.

A board's floats hold about six digits, and a subtraction can leave none of them right. So a
number here is three integers, (value, error, power): the truth is within `error` of `value`,
both times ten to the `power`. A board and a desktop get the same ones.
"""

from engine.const import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Generator
    from typing import TypeVar

    Result = TypeVar("Result")
    Number = tuple[int, int, int]

KEPT = 40  # digits of each step
_BITS = const(126)  # nearly as many
_LARGEST = const(100)  # powers of ten
_SMALLEST = const(-200)
_NEGLIGIBLE = const(-18)
_LONG = ((76, 10**76), (36, 10**36), (9, 10**9))

ONE = (1, 0, 0)
ZERO = (0, 0, 0)
DIVISION = "Division by zero"
DOMAIN = "Domain error"
OVERFLOW = "Overflow"
LOST = "Digits lost"

# How often a number that may not be zero has been taken for it. The solver trusts no such result.
guesses = [0]


class Spoiled(Exception):
    """There is no answer. The argument says why. A second is a number that should be positive."""


def finished(
    steps: "Generator[None, None, Result]", pause: "Callable[[], object] | None" = None
) -> "Result":
    """The result of work that comes in slices. `pause` is called between them."""
    try:
        while True:
            next(steps)
            if pause:
                pause()
    except StopIteration as end:
        result: Result = end.args[0]
        return result


def ten(power: int) -> int:
    result: int = 10**power
    return result


def length(whole: int) -> int:
    """Its count of digits. On a board, a long number's `str` takes far longer than dividing it."""
    whole, count = abs(whole), 0
    for digits, limit in _LONG:
        while whole >= limit:
            whole, count = whole // limit, count + digits
    return count + len(str(whole))


def size(x: "Number") -> int:
    """The least power of ten that `x` is surely below."""
    return length(abs(x[0]) + x[1]) + x[2]


def maybe_zero(x: "Number") -> bool:
    return abs(x[0]) <= x[1]


def negligible(x: "Number") -> bool:
    """Whether it may be zero, and is so small that it counts as zero."""
    if not (x[1] and maybe_zero(x) and size(x) <= _NEGLIGIBLE):
        return not (x[0] or x[1])
    guesses[0] += 1
    return True


def rescale(x: "Number", power: int) -> "Number":
    """The same number over another power of ten. Digits that drop off add to its error."""
    scale = ten(abs(power - x[2]))
    if power <= x[2]:
        return x[0] * scale, x[1] * scale, power
    value, rest = divmod(x[0], scale)
    return value, -(-(x[1] + rest) // scale), power


def rounded(x: "Number") -> "Number":
    """What every step ends with: KEPT digits, and a check of the range."""
    if not (x[0] or x[1]):
        return ZERO
    top = size(x)
    if top > _LARGEST:
        raise Spoiled(LOST if maybe_zero(x) else OVERFLOW)
    if top <= _SMALLEST:
        guesses[0] += 1
        return 0, 1, _SMALLEST
    return rescale(x, top - KEPT) if top - KEPT > x[2] else x


def negate(x: "Number") -> "Number":
    return -x[0], x[1], x[2]


def add(x: "Number", y: "Number") -> "Number":
    power = min(x[2], y[2])
    x, y = rescale(x, power), rescale(y, power)
    if x[0] and y[0] and (abs(x[0]) << _BITS < abs(y[0]) or abs(y[0]) << _BITS < abs(x[0])):
        guesses[0] += 1  # one of them is too small to count
    return rounded((x[0] + y[0], x[1] + y[1], power))


def subtract(x: "Number", y: "Number") -> "Number":
    return add(x, negate(y))


def multiply(x: "Number", y: "Number") -> "Number":
    return rounded((x[0] * y[0], abs(x[0]) * y[1] + (abs(y[0]) + y[1]) * x[1], x[2] + y[2]))


def divide(x: "Number", y: "Number") -> "Number":
    if maybe_zero(y):
        raise Spoiled(DIVISION)
    x = rescale(x, x[2] - KEPT - size(y) + y[2])
    value, rest = divmod(x[0], y[0])
    error = x[1] + abs(rest) + (abs(value) + 1) * y[1]
    return rounded((value, -(-error // (abs(y[0]) - y[1])), x[2] - y[2]))


def sqrt(x: "Number") -> "Number":
    """What may be zero counts as zero, so that a double root is not lost to rounding."""
    if negligible(x):
        return ZERO
    value, error, power = rescale(x, (size(x) - 2 * KEPT) & ~1)
    if value + error < 0:
        raise Spoiled(DOMAIN, x)
    square = value + error if value <= error else value
    root = ten(KEPT + 1)
    while root * root > square:
        root = (root + square // root) // 2
    if value <= error:
        return rounded((0, root + 1, power // 2))
    return rounded((root, -(-(error + value - root * root) // root), power // 2))
