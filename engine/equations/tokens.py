"""What numbers and names look like as text."""

MOST_CHARACTERS = 500  # of an equation
MOST_TYPED = 40  # of an input
MOST_EXCESS = 100  # characters past a limit that are still held, as a mistake

UNFINISHED = "Unfinished"  # the Mistake that more keys can mend
# No typed text begins with this. It marks a number whose last digit may be 1 out.
SOLVED = " "

DIGITS = "0123456789"
LETTERS = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_"
FUNCTIONS = ("sqrt", "abs", "ln", "log", "exp", "sin", "cos", "tan", "asin", "acos", "atan")
# These are functions only before a bracket, so an equation may also have them as names.
# All but the first two take commas.
CALLS = ("floor", "ceil", "round", "mod", "min", "max", "atan2", "annuity", "if")

# Signs from other keyboards and from pasted text, and the plain ones that they stand for.
_SIGNS = "\xd7\xb7\u22c5\xf7\u2212\u2013\u2010\u2011\xa0\u2009\u202f\u2018\u2019\u201c\u201d\u201e"
_PLAIN = '***/----   \'\'"""'
_RAISED = "⁰¹²³⁴⁵⁶⁷⁸⁹⁻"


class Mistake(Exception):
    """Its arguments are a short message, and where in the text the mistake starts and ends."""


def skip(text: str, at: int, among: str) -> int:
    """The first place from `at` on that holds none of these characters."""
    while at < len(text) and text[at] in among:
        at += 1
    return at


def number_end(text: str, start: int) -> int:
    """The end of the number, such as 12, .5 or 1.5e-3, that begins at `start`; else `start`."""
    end = skip(text, start, DIGITS)
    if text[end : end + 1] == ".":
        end = skip(text, end + 1, DIGITS)
    if text[start:end] in ("", "."):
        return start
    if text[end : end + 1] in ("e", "E"):
        at = end + 1 + (text[end + 1 : end + 2] in ("+", "-"))
        if skip(text, at, DIGITS) > at:
            return skip(text, at, DIGITS)
    return end


def is_number(text: str) -> bool:
    """Whether the text is one whole number, with or without a minus sign."""
    start = int(text[:1] == "-")
    return start < number_end(text, start) == len(text)


def has_angle(text: str) -> bool:
    """Whether typed text, or an equation's lines, call a function that the unit of angles sways."""
    text = text.lower().replace(" ", "")
    return any(name in text for name in ("sin(", "cos(", "tan(", "tan2("))


def plain_sign(key: str) -> str:
    return _PLAIN[_SIGNS.find(key)] if key in _SIGNS else key


def spelled(key: str, before: str) -> str:
    """A typed character in plain signs, as ^2 for ². `before` is the character typed before it."""
    raised = bool(before) and before in _RAISED
    if key in _RAISED:
        if raised and key == "⁻":
            return key  # as a plain minus, it would end the power
        return ("" if raised else "^") + (DIGITS + "-")[_RAISED.find(key)]
    if key in "≤≥≠":
        return "<>!"["≤≥≠".find(key)] + "="
    # A space keeps 2²3 from becoming 2^23, and πr the name "pir". It then shows as a missing *.
    if key == "π":
        return " pi" if before and before in LETTERS + DIGITS + key else "pi"
    if (raised or before == "π") and key in LETTERS + DIGITS + ".,":
        return " " + key
    return plain_sign(key)


def edited(text: str, key: str, before: str) -> str:
    """The text of an input, or of the calculator's number, after a key.

    The key stays in it whatever it means. "E" is the Exp key, and `before` the key before.
    """
    if key == "\b":
        return text[:-1]
    before = before if text and before > "~" else text[-1:]
    if key == "E" and not text[-1:].isalpha():  # a power of ten, of 1 if of nothing else
        key = "e" if before and before in DIGITS + ".," else spelled("1", before) + "e"
    elif key in DIGITS and text in ("e", "-e"):
        text = text[:-1] + "1e"
    else:
        key = spelled(key, before)
    return (text + key).lstrip(" ")[: MOST_TYPED + MOST_EXCESS]
