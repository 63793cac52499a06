"""The trigonometric functions and their inverses."""

from engine.equations.number import (
    DOMAIN,
    KEPT,
    LOST,
    ONE,
    ZERO,
    Spoiled,
    add,
    divide,
    maybe_zero,
    multiply,
    negate,
    negligible,
    rescale,
    rounded,
    size,
    sqrt,
    subtract,
    ten,
)
from engine.equations.series import PI, PLACES, SLACK, UNIT, arc_series, sin_series

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator

    from engine.equations.number import Number

_DEGREE = (PI // 180, 2, -PLACES)
# Below this size, sin(x) and atan(x) are x times a number too near 1 to tell.
_TINY = -KEPT // 2
_NEARLY_ONE = (ten(KEPT), 1, -KEPT)
# The atan of 0, 1/4, 1/2, 3/4 and 1. The series need only go from the nearest, and so is short.
_ARCS = (
    0,
    244978663126864154172082481211275810914144098381184067127376,
    463647609000806116214256231461214402028537054286120263810933,
    643501108793284386802809228717322638041510591115312382865606,
    PI // 4,
)


def _sin(x: "Number", degrees: bool, quarters: int) -> "Number":
    """The sine of an angle so many quarter turns on. Degrees lose nothing to whole turns."""
    if size(x) <= _TINY and not quarters:
        return multiply(multiply(x, _DEGREE) if degrees else x, _NEARLY_ONE)
    value, error, _ = rescale(x, -PLACES)
    quarter = 90 * UNIT if degrees else PI // 2
    halves, value = divmod(value + quarter * (quarters + 1), 2 * quarter)
    value -= quarter
    if not (value or error):
        return ZERO
    if degrees:
        value = value * PI // (2 * quarter)
    else:
        error += 2 * abs(halves)
    if error > UNIT:
        raise Spoiled(LOST)
    return rounded((sin_series(-value if halves & 1 else value), error + SLACK, -PLACES))


def _atan(x: "Number") -> "Generator[None, None, Number]":
    top = size(x)
    if top <= _TINY:
        return multiply(x, _NEARLY_ONE)
    total = 0
    if top > 0 and not maybe_zero(x):
        x, total = divide((-1, 0, 0), x), PI // 2 * (-1 if x[0] < 0 else 1)
    value, error, _ = rescale(x, -PLACES)
    if error > UNIT // 4:
        raise Spoiled(LOST)
    near = max(-4, min((8 * value + UNIT) // (2 * UNIT), 4))
    value = (4 * value - near * UNIT) * UNIT // (4 * UNIT + near * value)
    total += _ARCS[near] if near > 0 else -_ARCS[-near]
    yield
    return rounded((total + arc_series(value, -1), error + SLACK, -PLACES))


def turning(name: str, x: "Number", degrees: bool) -> "Generator[None, None, Number]":
    """The function of that name, in slices."""
    if name == "tan":
        below = _sin(x, degrees, 1)
        if maybe_zero(below):
            raise Spoiled(DOMAIN)
        yield
        return divide(_sin(x, degrees, 0), below)
    if name[0] != "a":
        return _sin(x, degrees, name == "cos")
    if name != "atan":
        below = subtract(ONE, x)
        if name == "acos" and negligible(below):
            return ZERO
        below = multiply(sqrt(below), sqrt(add(ONE, x)))
        yield
        x = divide(x, add(ONE, below))  # the tangent of half the angle
    x = yield from _atan(x)
    yield
    if name != "atan":
        x = add(x, x)
    if name == "acos":
        x = subtract((PI // 2, 1, -PLACES), x)
    return divide(x, _DEGREE) if degrees else x


def atan2(y: "Number", x: "Number", degrees: bool) -> "Generator[None, None, Number]":
    """The angle of the point (x, y): over minus a half turn, and up to a half turn."""
    if negligible(x) and negligible(y):
        raise Spoiled(DOMAIN)
    quarters = -1 if y[0] < 0 and not negligible(y) else 1
    if maybe_zero(y) and (maybe_zero(x) or (x[0] < 0 and not negligible(y))):
        raise Spoiled(LOST)
    if maybe_zero(x) or (size(y) > size(x) and not maybe_zero(y)):
        x = negate(divide(x, y))
    else:
        x, quarters = divide(y, x), 2 * quarters * (x[0] < 0)
    x = yield from turning("atan", x, degrees)
    return add(x, multiply((quarters, 0, 0), (90, 0, 0) if degrees else (PI // 2, 1, -PLACES)))
