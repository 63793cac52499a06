"""Numbers as they are typed and shown."""

from engine.equations.number import LOST, negligible, rescale, rounded, size
from engine.equations.tokens import DIGITS, SOLVED, is_number, skip

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.equations.number import Number

MOST_DIGITS = 12
READ_AS = "Read as "


def read(text: str) -> "Number":
    """From text that `tokens.is_number` accepts."""
    digits, _, power = text.lower().partition("e")
    whole, _, fraction = digits.partition(".")
    return rounded((int(whole + fraction, 10), 0, int(power or "0", 10) - len(fraction)))


def _down_to(x: "Number", power: int) -> str:
    """The digits of `x`, rounded at a power of ten."""
    # Rounding the far end of the range takes a half upwards, even when it came inexactly.
    return str((rescale((abs(x[0]) + x[1], 0, x[2]), power - 1)[0] + 5) // 10)


def in_thousands(text: str) -> str:
    """What `show` gives, with commas."""
    start = int(text[0] == "-")
    for at in range(skip(text, start, DIGITS) - 3, start, -3):
        text = text[:at] + "," + text[at:]
    return text


def show(x: "Number", digits: int = 6, fixed: bool = False, zeros: bool = False) -> str:
    """So many significant digits less any final `zeros`, or so many `fixed` decimals; or LOST.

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
    text, suffix = text[:digits] if zeros else text.rstrip("0"), ""
    # With digits to spare, 0.00001 is easier to read than 1e-5.
    if point > digits or (point < -3 and (digits <= 6 or len(text) - point >= digits)):
        point, suffix = 1, f"e{point - 1}"
    elif point < 1:
        point, text = 1, "0" * (1 - point) + text
    text += "0" * (point - len(text))
    return "-" * (x[0] < 0) + (text[:point] + "." + text[point:]).rstrip(".") + suffix


def reading(text: str, x: "Number | str") -> str:
    """A note of the value that typed text was given, or of why it has none. "" if that is plain."""
    if isinstance(x, str):
        return x
    whole, _, fraction = text.lstrip("-").partition(".")
    # To many people 200.000 is two hundred thousand.
    grouped = len(fraction) == 3 and 0 < len(whole.lstrip("0")) < 4
    if text[0] == SOLVED or (is_number(text) and (whole + fraction).isdigit() and not grouped):
        return ""
    shown = show(x, MOST_DIGITS)
    return shown if shown == LOST else READ_AS + shown
