"""The parser's part for the functions whose brackets may hold commas."""

from engine.equations.tokens import DIGITS, LETTERS, Mistake, skip


def _in_thousands(text: str, at: int) -> bool:
    """Whether this comma stands as that of 1,500 does."""
    before = text[:at].rstrip(DIGITS)
    number = len(before) < at and before[-1] not in LETTERS  # not the end of a name such as x1
    return number and skip(text, at + 1, DIGITS) == at + 4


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
        for comma in opened[-1][1:] if count > 2 else ():
            if _in_thousands(text, comma):  # min(x, 1,500) must not pass for min(x, 1, 500)
                raise Mistake("Drop this , or add a space", comma, comma + 1)
    elif name != "mod":
        usage = "y, x" if name == "atan2" else "rate, periods"
    if count < least if last else count == most:
        raise Mistake(f"Write {name}({usage})", at, at + 1)
    if name == "if":
        return ("0 !=( ?", ":", ";")[count - 1] + str(len(opened))
    if count == 1:
        return f"0 {name}(" if last else ""
    return name + "("
