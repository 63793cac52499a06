"""What an input's text means: a number as people write it, or a short sum."""

from engine.equations.parser import parse
from engine.equations.tokens import (
    CALLS,
    DIGITS,
    MOST_TYPED,
    UNFINISHED,
    Mistake,
    is_number,
    number_end,
    skip,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator


def _number(text: str) -> str:
    """Digits, points, commas and spaces, as digits and at most one point."""
    while text[0] == "0" and text[1:2].isdigit():
        text = text[1:]
    whole, fraction, at = text, "", max(text.rfind("."), text.rfind(","))
    if at >= 0 and text.count(text[at]) == 1:
        # One mark is a decimal mark, except the comma of 1,500.
        thousands = text[at] == "," and 0 < at == len(text) - 4 < 4 and text[0] != "0"
        if not (thousands and text[:at].isdigit()):
            whole, fraction = text[:at], "." + text[at + 1 :]
    groups = whole.split(whole.lstrip(DIGITS)[:1] or " ")
    sound = len(groups) == 1 or (0 < len(groups[0]) < 4 and whole[0] != "0")
    whole = "".join(groups) + fraction
    if not (sound and is_number(whole) and all(len(group) == 3 for group in groups[1:])):
        raise Mistake(f'"{text}" is not a number', 0, 0)
    return whole


def plain(text: str) -> str:
    """The text with each number written as an equation has it. Raises Mistake."""
    result, at = "", 0
    marks = [DIGITS + ".,"]  # what a number may hold, for each bracket that is open
    while at < len(text):
        if text[at] == "(":  # where a function takes more numbers than one, a comma parts them
            several = any(map(result.rstrip().lower().endswith, CALLS[2:]))
            marks.append(DIGITS + "." if several else marks[0])
        elif text[at] == ")" and len(marks) > 1:
            marks.pop()
        end = skip(text, at, marks[-1])
        # Spaces may part thousands, but not in a power: 2^2 300 is a slip.
        while end > at and result[-1:] != "^" and text[end : end + 1] == " ":
            if not text[end + 1 : end + 2].isdigit():
                break
            end = skip(text, end + 1, marks[-1])
        if end > at:
            # After a comma the zeros stay, by which the parser knows 1,05 for a slip.
            number = text[at:end]
            result += number if result[-1:] == "," and is_number(number) else _number(number)
            # A power of ten is taken as it is, so that a mark after it is a mistake.
            power = number_end("1" + text[end:], 0) - 1 if text[end : end + 1] in ("e", "E") else 0
            result, end = result + text[end : end + power], end + power
        else:
            result += text[at]
        at = max(end, at + 1)
    return result.strip()


def _per_cent(steps: str, label: str) -> str:
    """The parser's steps "%", and "%+" after a plus or a minus, as arithmetic."""
    if label.rstrip(" )]").endswith("%"):  # the sign is then only the input's unit
        return steps.replace("%+ ", "").replace("% ", "")
    if "% " in steps and "%+" in steps:  # 5% + 10% could be 0.15 or 0.055
        raise Mistake('Mistake at "%"', 0, 0)
    # As on the calculator, 200 + 10% is 220.
    steps = steps.replace("%+ + ", "100 / 1 + * ").replace("%+ - ", "-100 / 1 + * ")
    return steps.replace("%+", "%").replace("%", "100 /")


def _steps(text: str, label: str) -> "Generator[None, None, str]":
    if "," in text or " " in text or text.count(".") > 1:
        text = plain(text)
        yield
    text = "_=" + text
    try:
        inputs, _, steps = parse(text, None, True)
    except Mistake as mistake:
        if mistake.args[0].startswith("No function"):
            raise
        inputs = [text[mistake.args[1] : mistake.args[2]] or text[2:]]
    if inputs:
        raise Mistake(f'Mistake at "{inputs[0]}"', 0, 0)
    return _per_cent(steps[0], label)


def steps_of(text: str, label: str) -> "Generator[None, None, str]":
    """Returns the steps that work an input out. Its Mistake is UNFINISHED if more keys mend it."""
    if len(text) > MOST_TYPED:
        raise Mistake(f"The limit is {MOST_TYPED} characters", 0, 0)
    message = UNFINISHED
    # The second try fills the last group of digits, and closes the brackets.
    zeros = "0" * max(1, 3 - len(text) + len(text.rstrip(DIGITS))) * (text[-1:] not in ")%")
    for ending in ("", zeros + ")" * (text.count("(") - text.count(")"))):
        try:
            steps = yield from _steps(text + ending, label)
            if not ending:
                return steps
            message = UNFINISHED
        except Mistake as mistake:
            message = message if ending else mistake.args[0]
        yield
    raise Mistake(message, 0, 0)
