"""Numbers as they are typed and shown."""

from engine.equations.number import LOST, negligible, rescale, rounded, size

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.equations.number import Number

MOST_DIGITS = 12


def read(text: str) -> "Number":
    """From text that `tokens.is_number` accepts."""
    digits, _, power = text.lower().partition("e")
    whole, _, fraction = digits.partition(".")
    return rounded((int(whole + fraction, 10), 0, int(power or "0", 10) - len(fraction)))


def _down_to(x: "Number", power: int) -> str:
    """The digits of `x`, rounded at a power of ten."""
    # Rounding the far end of the range takes a half upwards, even when it came inexactly.
    return str((rescale((abs(x[0]) + x[1], 0, x[2]), power - 1)[0] + 5) // 10)


def show(x: "Number", digits: int = 6, fixed: bool = False) -> str:
    """So many significant digits less any final zeros, or so many `fixed` decimals; or LOST.

    A number too large for fixed decimals is shown to MOST_DIGITS.
    """
    if negligible(x):
        x = (0, 0, 0)
    point = size(x)
    if fixed and point <= MOST_DIGITS:
        if x[1] and size((0, x[1], x[2])) > -digits - 2:
            return LOST
        text = _down_to(x, -digits)
        sign = "-" * (x[0] < 0 and text != "0")
        text = "0" * (digits + 1 - len(text)) + text
        return sign + (text[:-digits] + "." + text[-digits:] if digits else text)
    if fixed:
        digits = MOST_DIGITS
    if x[1] * 10 ** (digits + 2) > abs(x[0]):
        return LOST
    if not x[0]:
        return "0"
    text = _down_to(x, point - digits)
    point += len(text) - digits
    text, suffix = text.rstrip("0"), ""
    # With digits to spare, 0.00001 is easier to read than 1e-5.
    if point > digits or (point < -3 and (digits <= 6 or len(text) - point >= digits)):
        point, suffix = 1, f"e{point - 1}"
    elif point < 1:
        point, text = 1, "0" * (1 - point) + text
    text += "0" * (point - len(text))
    return "-" * (x[0] < 0) + (text[:point] + "." + text[point:]).rstrip(".") + suffix
