"""Exponentials, logarithms and powers."""

from engine.const import const
from engine.equations.number import (
    DIVISION,
    DOMAIN,
    LOST,
    ONE,
    ZERO,
    Spoiled,
    divide,
    maybe_zero,
    multiply,
    negate,
    negligible,
    rescale,
    rounded,
    size,
)
from engine.equations.series import LN2, LN10, PLACES, SLACK, UNIT, arc_series, exp_series

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator

    from engine.equations.number import Number

_MOST_SQUARED = const(1024)


def exp(x: "Number") -> "Number":
    value, error, _ = rescale(x, -PLACES)
    if abs(value) - error > 1000 * UNIT:  # out of range, however unsure it is
        return rounded((1, 0, value // UNIT))
    if error > UNIT:
        raise Spoiled(LOST)
    tens, value = divmod(value, LN10)
    value = exp_series(value)
    return rounded((value, 2 * value * error // UNIT + SLACK, tens - PLACES))


def ln(x: "Number") -> "Number":
    if x[0] <= x[1]:
        raise Spoiled(DOMAIN, x)
    tens = size((x[0], 0, x[2]))
    value, total = rescale(x, tens - PLACES)[0], tens * LN10
    while 3 * value < 2 * UNIT:
        value, total = 2 * value, total - LN2
    total += 2 * arc_series((value - UNIT) * UNIT // (value + UNIT), 1)
    return rounded((total, x[1] * UNIT // (x[0] - x[1]) + SLACK, -PLACES))


def log(x: "Number") -> "Number":
    return divide(ln(x), (LN10, 1, -PLACES))


def raising(x: "Number", y: "Number") -> "Generator[None, None, Number]":
    """x^y, in slices."""
    value, error, _ = rescale(y, -PLACES)
    n = (value + UNIT // 2) // UNIT
    if y[1] == 0 and value == n * UNIT and not error and abs(n) <= _MOST_SQUARED:
        # By squaring, which keeps 2^10 exact.
        x, n, result = x if n >= 0 else divide(ONE, x), abs(n), ONE
        while n:
            if n & 1:
                result = multiply(result, x)
            n >>= 1
            x = multiply(x, x) if n else x
            if n > 1:
                yield
        return result
    if maybe_zero(x):
        if y[0] <= y[1]:
            raise Spoiled(LOST if maybe_zero(y) else DIVISION)
        if x == ZERO or (negligible(x) and 10 * value >= UNIT):  # as for sqrt
            return ZERO
        x = exp(multiply(y, ln((abs(x[0]) + x[1], 0, x[2]))))
        return 0, x[0] + x[1], x[2]
    negative = x[0] < 0
    if negative and abs(value - n * UNIT) > error:
        raise Spoiled(DOMAIN, x)
    if negative and error > UNIT // 4:  # it may be odd or even
        raise Spoiled(LOST)
    x = ln(negate(x) if negative else x)
    yield
    x = exp(multiply(y, x))
    return negate(x) if negative and n & 1 else x
