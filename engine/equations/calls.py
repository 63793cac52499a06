"""The parser's part for the functions whose brackets may hold commas."""

from engine.equations.tokens import DIGITS, LETTERS, Mistake, skip


def _check_comma(text: str, at: int, name: str, count: int) -> None:
    """Refuse one that may be part of a number, so that round(x/1,000) is not round(x/1, 0).

    Nor may min(x, 1,500) pass for min(x, 1, 500), or round(x*1,19) for 19 places.
    """
    before = text[:at].rstrip(DIGITS)
    number = len(before) < at and before[-1] not in LETTERS  # not the end of a name such as x1
    digits = skip(text, at + 1, DIGITS) - at - 1 if number else 0
    padded = digits > 1 and text[at + 1] == "0"
    if digits == 3 and (padded or (count > 2 and name in ("min", "max"))):
        raise Mistake("Drop this , or add a space", at, at + 1)
    if padded:
        raise Mistake("Write a point, not this ,", at, at + 1)
    if digits > 1 and name == "round":
        raise Mistake("Use a point, or add a space", at, at + 1)


def steps_after(name: str, text: str, opened: list[list[int]], at: int) -> str:
    """The steps that follow an argument, which ends `at` a comma or a bracket. Raises Mistake."""
    count, last = len(opened[-1]), text[at] == ")"
    least, most, usage = 2, 2, "a, b"
    if name in ("floor", "ceil"):
        least, most, usage = 1, 1, "x"
    elif name == "round":
        least, usage = 1, "x, places"
    elif name == "if":
        least, most, usage = 3, 3, "test, a, b"
    elif name in ("min", "max"):
        most = len(text)
    elif name != "mod":
        usage = "y, x" if name == "atan2" else "rate, periods"
    for comma in opened[-1][1:]:
        _check_comma(text, comma, name, count)
    if count < least if last else count == most:
        raise Mistake(f"Write {name}({usage})", at, at + 1)
    if name == "if":
        return ("0 !=( ?", ":", ";")[count - 1] + str(len(opened))
    if count == 1:
        return f"0 {name}(" if last else ""
    return name + "("
