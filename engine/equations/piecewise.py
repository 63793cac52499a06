"""The functions that jump or bend: rounding, mod, min, max and the comparisons.

A number that cannot be told from an edge, and is within 1e-18 of it, is at the edge. So
floor(1/3*3) is 1. One that is less sure than that gives "Digits lost".
"""

from engine.equations.number import (
    DIVISION,
    DOMAIN,
    LOST,
    Spoiled,
    maybe_zero,
    negate,
    negligible,
    rescale,
    rounded,
    subtract,
    ten,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.equations.number import Number


def _sign(x: "Number") -> int:
    if negligible(x):
        return 0
    if abs(x[0]) <= 100 * x[1]:  # with two digits to spare, as for what is shown
        raise Spoiled(LOST)
    return 1 if x[0] > 0 else -1


def _round(step: str, x: "Number", places: int) -> "Number":
    negative = x[0] < 0 if step == "round(" else step == "ceil("
    value, error, power = rescale(negate(x) if negative else x, min(x[2], -places - 1))
    unit = ten(-places - power)
    value += unit // 2 if step == "round(" else 0
    whole = (value + error) // unit
    if error >= unit * 1000:  # so large that rounding is lost in its error
        return rounded((x[0], 2 * x[1], x[2]))
    _sign((value - (value + unit // 2) // unit * unit, error, power + places))  # to the next edge
    return rounded((-whole if negative else whole, 0, -places))


def _mod(x: "Number", y: "Number") -> "Number":
    """Of two numbers over one power of ten. The result has the sign of `y`."""
    if maybe_zero(y):
        raise Spoiled(DIVISION)
    whole = (2 * x[0] + y[0]) // (2 * y[0])
    value, error = x[0] - whole * y[0], x[1] + abs(whole) * y[1]
    if 4 * (error + y[1]) > abs(y[0]):
        raise Spoiled(LOST)
    sign = _sign((value, error, x[2]))
    if sign * y[0] < 0:
        value, error = value + y[0], error + y[1]
    return rounded((value, error, x[2]) if sign else (0, 0, 0))


def piecewise(step: str, x: "Number", y: "Number") -> "Number":
    if step in ("floor(", "ceil(", "round("):
        places = rescale(_round("round(", y, 0), 0)[0]
        if abs(places) > 99 or not negligible(subtract(y, (places, 0, 0))):
            raise Spoiled(DOMAIN)
        return _round(step, x, places)
    power = min(x[2], y[2])
    left, right = rescale(x, power), rescale(y, power)
    if step == "mod(":
        return _mod(left, right)
    gap = left[0] - right[0], left[1] + right[1], power
    if step in ("min(", "max("):
        first = (gap[0] < 0) == (step == "min(")
        if not maybe_zero(gap):
            return x if first else y
        return rounded(((left if first else right)[0], max(left[1], right[1]), power))
    sign = _sign(gap)
    return int(bool(sign) if step == "!=(" else "=><"[sign] in step), 0, 0
