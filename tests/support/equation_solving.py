"""Solving with no screen, and mpmath's verdict on the answer."""

import re

import mpmath
from mpmath import mp, mpf

from engine.equations import solver
from engine.equations.digits import MOST_DIGITS, show
from engine.equations.evaluator import Sheet, value_of
from engine.equations.number import Spoiled, finished
from engine.equations.parser import parse

DIGITS = 300  # of mpmath's working, which so sees far below our smallest number


def solved(expression, goal, start="1", degrees=False):
    """The twelve digits of x at which y = expression is the goal; or why there are none."""
    sheet = Sheet(parse("y = " + expression), {"x": start}, degrees, {})
    goal = finished(value_of(goal, degrees))
    try:
        text = finished(solver.solve(sheet.part_for("y"), "x", goal))
    except Spoiled as why:
        return why.args[0]
    return show(finished(value_of(text, degrees)), MOST_DIGITS)


def _floor(x):
    return mp.floor(x + mpf(10) ** (20 - DIGITS))  # in binary, 0.3 * 10 may be under 3


def _exp(x):
    if abs(x) > 1e6:
        raise OverflowError
    return mp.exp(x)


_NAMES = vars(mpmath).copy()
_NAMES |= {
    "n": mpf,
    "abs": lambda x: abs(mpf(x)),
    "exp": _exp,
    "log": mp.log10,
    "min": min,
    "max": max,
}
_NAMES |= {
    "floor": _floor,
    "ceil": lambda x: -_floor(-x),
    "mod": lambda x, y: x - y * _floor(x / y),
}
_NAMES |= {"round": lambda x: mp.sign(x) * _floor(abs(x) + 0.5), "pi": mp.pi, "e": mp.e}
_NAMES |= {"choose": lambda test, a, b: a if test else b}


def by_mpmath(expression):
    """A function of x, to call within `mp.workdps(DIGITS)`. It gives None outside its domain."""
    text = re.sub(r"(?<![a-z])[\d.]+(e[-+]?\d+)?", lambda found: f"n('{found[0]}')", expression)
    code = compile(text.replace("^", "**").replace("if(", "choose("), "<equation>", "eval")

    def function(x):
        try:
            y = eval(code, _NAMES, {"x": x})
        except (ArithmeticError, AttributeError, TypeError, ValueError):
            return None
        return y if isinstance(y, mpf) and mp.isfinite(y) else None

    return function


def is_answer(expression, goal, shown):
    """Whether the goal is met at `shown`, or is crossed at a number that rounds to it."""
    with mp.workdps(DIGITS):
        gap, x = by_mpmath(f"({expression}) - ({goal})"), mpf(shown)
        if gap(x) is not None and abs(gap(x)) < mpf(10) ** (30 - DIGITS):
            return True
        half = x and mpf(10) ** (mp.floor(mp.log10(abs(x)) + 1e-30) - MOST_DIGITS + 1) / 1.99999
        low, high = x - half, x + half
        if None in (gap(low), gap(high)) or gap(low) * gap(high) > 0:
            return False
        rise, below = abs(gap(high) - gap(low)), gap(low) < 0
        for _ in range(50):  # at a pole or a jump, the gap would not close
            middle = (low + high) / 2
            low, high = (middle, high) if (gap(middle) < 0) == below else (low, middle)
        return abs(gap(high) - gap(low)) < rise / 1000
