"""What numbers and names look like as text."""

MOST_CHARACTERS = 500  # of an equation
MOST_TYPED = 40  # of an input
MOST_EXCESS = 100  # characters past a limit that are still held, as a mistake

UNFINISHED = "Unfinished"  # the Mistake that more keys can mend

DIGITS = "0123456789"
LETTERS = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_"
FUNCTIONS = ("sqrt", "abs", "ln", "log", "exp", "sin", "cos", "tan", "asin", "acos", "atan")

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


def spelled(key: str, before: str) -> str:
    """A typed character in plain signs, as ^2 for ². `before` is the character typed before it."""
    if key in _RAISED:
        return ("" if before and before in _RAISED else "^") + (DIGITS + "-")[_RAISED.find(key)]
    # A space keeps πr from becoming the name "pir". It then shows as a missing *.
    if key == "π":
        return " pi" if before and before in LETTERS + DIGITS + key else "pi"
    if before == "π" and key in LETTERS + DIGITS:
        return " " + key
    return _PLAIN[_SIGNS.find(key)] if key in _SIGNS else key


def edited(text: str, key: str, before: str) -> str:
    """An input's text after a key, which stays in it whatever it means. "E" is the Exp key."""
    if key == "\b":
        return text[:-1]
    if key == "E":  # a power of ten, of 1 if of nothing else
        key = "e" if text and text[-1] in DIGITS + ".," else "1e"
    elif key in DIGITS and text in ("e", "-e"):
        text = text[:-1] + "1e"
    else:
        key = spelled(key, before if before > "~" else text[-1:])
    return (text + key).lstrip(" ")[: MOST_TYPED + MOST_EXCESS]


def retype(text: str, key: str) -> "str | None":
    """For a field that takes one plain number: its text after a key, or None to refuse the key."""
    if key == "\b":
        return text[:-1]
    if key == "+":
        return None if text[-1:] not in ("", "e") else text
    if key == "-" and text[-1:] != "e":  # after digits, it changes the sign
        text = text[1:] if text[:1] == "-" else "-" + text
    else:
        text += ("1e" if text in ("", "-") else "e") if key in "eE" else key
    return text if len(text) <= MOST_TYPED and is_number(text + "0") else None
