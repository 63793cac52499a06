"""Power series, summed in whole numbers of a UNIT far finer than the digits that are kept."""

from engine.const import const

PLACES = 60
UNIT = 10**60
SLACK = 10000  # units: more than a series and its constants can be wrong by

PI = 3141592653589793238462643383279502884197169399375105820974945
LN2 = 693147180559945309417232121458176568075500134360255254120680
LN10 = 2302585092994045684017991454684364207601101488628772976033328

# The sums are made in binary fractions, since a shift is far quicker than a long division.
_BITS = const(208)
_HALVINGS = const(8)


def exp_series(x: int) -> int:
    """For x from 0 to 3. A small part of x needs few terms, and squaring then makes up for it."""
    bits = _BITS + 2 * _HALVINGS
    x, total, term, n = (x << bits - _HALVINGS) // UNIT, 0, 1 << bits, 0
    while term:
        total += term
        n += 1
        term = (term * x >> bits) // n
    for _ in range(_HALVINGS):
        total = total * total >> bits
    return total * UNIT >> bits


def sin_series(x: int) -> int:
    """For x from -2 to 2."""
    term = (abs(x) << _BITS) // UNIT
    total, n, square = 0, 1, term * term >> _BITS
    while term:
        total = total - term if n & 2 else total + term
        n += 2
        term = (term * square >> _BITS) // (n * n - n)
    total = total * UNIT >> _BITS
    return -total if x < 0 else total


def arc_series(x: int, sign: int) -> int:
    """With a sign of -1 it is atan, and with 1 atanh. For x from -0.5 to 0.5."""
    term = (abs(x) << _BITS) // UNIT
    total, n, square = 0, 1, term * term >> _BITS
    while term:
        total = total - term // n if n & 2 and sign < 0 else total + term // n
        n += 2
        term = term * square >> _BITS
    total = total * UNIT >> _BITS
    return -total if x < 0 else total
